#include "diagnosis/capture/source_lines.hpp"

#include <algorithm>
#include <cuwhy/error.hpp>

#include "support/process.hpp"

namespace cuwhy::diagnosis {
namespace {

constexpr std::size_t max_early_modules = 4;
constexpr std::size_t max_lines = 200;
constexpr std::size_t max_line_bytes = 160;

std::optional<Path> disassembler() {
  if (auto found = find_on_path("nvdisasm")) return found;
  for (const char* file : {CUWHY_NVDISASM, "/usr/local/cuda/bin/nvdisasm"}) {
    if (exists(Path(file))) return file;
  }
  return std::nullopt;
}

// One function's instructions, in order, each as a line with one opcode.
class FunctionReader {
 public:
  void read(std::string_view row) {
    if (row.starts_with("//## File \"")) {
      read_place(row);
    } else if (row.ends_with(':')) {
      labels_.emplace(row.substr(0, row.size() - 1), instructions_.size());
    } else if (row.starts_with("/*") && row.ends_with(';')) {
      read_instruction(trim(row.substr(row.find("*/") + 2)));
    }
  }

  [[nodiscard]] std::vector<SourceLine> lines() const {
    std::map<std::pair<std::string, std::int64_t>, SourceLine> merged;
    for (const auto& instruction : instructions_) {
      if (instruction.number <= 0) continue;
      SourceLine& line =
          merged.try_emplace({instruction.file, instruction.number}, instruction).first->second;
      line.loop_depth = std::max(line.loop_depth, instruction.loop_depth);
      if (!has(line.opcodes, instruction.opcodes[0]))
        line.opcodes.push_back(instruction.opcodes[0]);
    }
    std::vector<SourceLine> found;
    for (const auto& entry : merged) {
      if (found.size() < max_lines) found.push_back(entry.second);
    }
    return found;
  }

 private:
  // An inlined instruction has a row for each frame, the innermost first.
  void read_place(std::string_view row) {
    const auto parts = split(row, '"');
    if (parts.size() < 3 || (placed_ && !contains(place_.file, "/include/"))) return;
    place_.file = parts[1];
    place_.number =
        std::strtol(replace_all(std::string(parts[2]), ", line", "").c_str(), nullptr, 10);
    placed_ = true;
  }

  void read_instruction(std::string_view text) {
    placed_ = false;
    if (text.starts_with('@')) text = trim(text.substr(text.find(' ') + 1));
    const std::string opcode(text.substr(0, text.find_first_of(". ;")));
    instructions_.push_back(place_);
    instructions_.back().opcodes = {opcode};
    // A jump to a label already seen closes a loop.
    const auto target = text.substr(text.find('(') + 1);
    const auto label = labels_.find(target.substr(0, target.find(')')));
    if (opcode != "BRA" || label == labels_.end()) return;
    for (auto at = label->second; at + 1 < instructions_.size(); ++at)
      ++instructions_[at].loop_depth;
  }

  SourceLine place_;
  bool placed_ = false;
  std::vector<SourceLine> instructions_;
  std::map<std::string, std::size_t, std::less<>> labels_;
};

void add_text(std::vector<SourceLine>& lines) {
  std::string file;
  std::string source;
  std::vector<std::string_view> rows;
  for (auto& line : lines) {
    if (line.file != file) {
      file = line.file;
      try {
        // A path through a build folder, such as build/../a.cu, outlives that folder.
        source = read_file(Path(file).lexically_normal(), 4 * mebibyte);
      } catch (const Error&) {
        source.clear();
      }
      rows = split(source, '\n');
    }
    if (const auto index = static_cast<std::size_t>(line.number - 1); index < rows.size())
      line.text = trim(rows[index]).substr(0, max_line_bytes);
    const Path near =
        Path(file).lexically_normal().lexically_proximate(std::filesystem::current_path());
    if (!near.string().starts_with("..")) line.file = near;
  }
}

}  // namespace

LinesBySymbol parse_source_lines(std::string_view disassembly) {
  constexpr std::string_view marker = ".text.";
  LinesBySymbol functions;
  std::string symbol;
  FunctionReader reader;
  for (auto row : split(disassembly, '\n')) {
    row = trim(row);
    if (row.starts_with(marker) && row.ends_with(':')) {
      if (!symbol.empty()) functions[symbol] = reader.lines();
      symbol = row.substr(marker.size(), row.size() - marker.size() - 1);
      reader = {};
    }
    reader.read(row);
  }
  if (!symbol.empty()) functions[symbol] = reader.lines();
  return functions;
}

void SourceFinder::add_module(const Message& module) {
  for (const auto& entry : module.values) module_of_[entry.first] = module.labels.at("file");
  if (started_.size() < max_early_modules && !module.values.empty())
    start(module.values.begin()->first);
}

const std::shared_future<LinesBySymbol>* SourceFinder::start(const std::string& symbol) {
  const auto module = module_of_.find(symbol);
  if (module == module_of_.end()) return nullptr;
  auto& work = started_[module->second];
  if (!work.valid()) {
    work = std::async(std::launch::async, [file = module->second] {
      const auto tool = disassembler();
      // It can outlast a small program, and -ndf saves a third of its time.
      return parse_source_lines(
          tool ? run_program({*tool, "-c", "-gi", file, "-ndf"}, Errors::captured).output : "");
    });
  }
  return &work;
}

std::vector<SourceLine> SourceFinder::lines_of(const std::string& symbol) {
  const auto* work = start(symbol);
  if (work == nullptr || !work->get().contains(symbol)) return {};
  auto lines = work->get().at(symbol);
  add_text(lines);
  return lines;
}

bool SourceFinder::lacks_disassembler() const { return !started_.empty() && !disassembler(); }

}  // namespace cuwhy::diagnosis
