#pragma once

#include <future>

#include "diagnosis/messages/message.hpp"

namespace cuwhy::diagnosis {

using LinesBySymbol = std::map<std::string, std::vector<SourceLine>, std::less<>>;

/// Each function's lines, from the output of `nvdisasm -c -gi`. Code inlined from a library's
/// header belongs to the line that called it.
LinesBySymbol parse_source_lines(std::string_view disassembly);

/// Finds the source lines of kernels, in the modules that a program loaded.
class SourceFinder {
 public:
  /// The first few are read while the program runs, and the rest only if they are asked for.
  void add_module(const Message& module);

  /// With their text, where the files can be read. None without line information or nvdisasm.
  std::vector<SourceLine> lines_of(const std::string& symbol);

  /// Whether there was line information that could not be read for want of nvdisasm.
  [[nodiscard]] bool lacks_disassembler() const;

 private:
  const std::shared_future<LinesBySymbol>* start(const std::string& symbol);

  std::map<std::string, std::string> module_of_;
  std::map<std::string, std::shared_future<LinesBySymbol>> started_;
};

}  // namespace cuwhy::diagnosis
