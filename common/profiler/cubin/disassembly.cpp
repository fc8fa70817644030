#include "profiler/cubin/disassembly.hpp"

#include "support/fail.hpp"
#include "support/process.hpp"

namespace cuwhy {
namespace {

std::optional<Path> find_disassembler() {
  if (auto found = find_on_path("nvdisasm")) return found;
  for (const char* file : {CUWHY_NVDISASM, "/usr/local/cuda/bin/nvdisasm"}) {
    if (exists(Path(file))) return file;
  }
  return std::nullopt;
}

// The label in a jump such as "BRA (.L_x_3)", or nothing.
std::string_view target_of(std::string_view text) {
  const auto open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return {};
  return text.substr(open + 1, text.size() - open - 2);
}

class FunctionReader {
 public:
  void read(std::string_view row) {
    if (row.starts_with("//## File \"")) {
      read_place(row);
    } else if (row.ends_with(':')) {
      labels_.emplace(row.substr(0, row.size() - 1), code_.size());
    } else if (row.starts_with("/*") && row.ends_with(';')) {
      read_instruction(row.substr(0, row.size() - 1));
    }
  }

  std::vector<MachineInstruction> finish() {
    for (auto& instruction : code_) {
      const auto label = labels_.find(target_of(instruction.text));
      if (label == labels_.end() || label->second >= code_.size()) continue;
      instruction.text.resize(instruction.text.find('('));
      instruction.text += fmt::format("{:#x}", code_[label->second].offset);
    }
    while (!code_.empty() && (code_.back().text == "NOP" ||
                              code_.back().text == fmt::format("BRA {:#x}", code_.back().offset)))
      code_.pop_back();
    return std::move(code_);
  }

 private:
  // An inlined instruction has a row for each caller, the innermost first.
  void read_place(std::string_view row) {
    const auto parts = split(row, '"');
    if (parts.size() < 3 || (placed_ && !contains(next_.file, "/include/"))) return;
    next_.file = parts[1];
    next_.line = std::strtol(replace_all(std::string(parts[2]), ", line", "").c_str(), nullptr, 10);
    placed_ = true;
  }

  void read_instruction(std::string_view row) {
    placed_ = false;
    next_.offset = std::strtol(std::string(row.substr(2)).c_str(), nullptr, 16);
    next_.text =
        wrap(replace_all(std::string(row.substr(row.find("*/") + 2)), "`", ""), std::string::npos);
    code_.push_back(next_);
    // A jump to a label that has been seen already closes a loop.
    const auto label = labels_.find(target_of(next_.text));
    if (!next_.operation().starts_with("BRA") || label == labels_.end()) return;
    for (auto at = label->second; at + 1 < code_.size(); ++at) ++code_[at].loop_depth;
  }

  MachineInstruction next_;
  bool placed_ = false;
  std::vector<MachineInstruction> code_;
  std::map<std::string, std::size_t, std::less<>> labels_;
};

}  // namespace

std::string_view MachineInstruction::operation() const {
  std::string_view rest = text;
  if (rest.starts_with('@')) rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find(' '));
}

bool has_disassembler() { return find_disassembler().has_value(); }

Disassembly disassemble(std::string_view cubin) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "module.cubin";
  write_file(file, cubin);
  return disassemble_file(file);
}

Disassembly disassemble_file(const Path& cubin) {
  const auto tool = find_disassembler();
  if (!tool) fail("nvdisasm is not on the PATH");
  // -ndf skips an analysis of data flow, which is a third of the time.
  const Finished run = run_program({*tool, "-c", "-gi", cubin, "-ndf"}, Errors::captured);
  if (run.status != 0) fail("nvdisasm failed: {}", trim(run.output).substr(0, 200));
  return parse_disassembly(run.output);
}

Disassembly parse_disassembly(std::string_view text) {
  constexpr std::string_view marker = ".text.";
  Disassembly functions;
  std::string symbol;
  FunctionReader reader;
  for (auto row : split(text, '\n')) {
    row = trim(row);
    if (row.starts_with(marker) && row.ends_with(':')) {
      if (!symbol.empty()) functions[symbol] = reader.finish();
      symbol = row.substr(marker.size(), row.size() - marker.size() - 1);
      reader = {};
    }
    reader.read(row);
  }
  if (!symbol.empty()) functions[symbol] = reader.finish();
  return functions;
}

}  // namespace cuwhy
