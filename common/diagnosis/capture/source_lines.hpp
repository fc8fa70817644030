#pragma once

#include <future>
#include <span>

#include "measurement/traced.hpp"
#include "profiler/cubin/disassembly.hpp"

namespace cuwhy::diagnosis {

/// The lines that a kernel's instructions came from. `counts` is empty, or is for one launch.
std::vector<SourceLine> source_lines(std::span<const MachineInstruction> code,
                                     std::span<const InstructionCounts> counts = {});

/// Reads the machine code of kernels, from the modules that a program loaded.
class CodeReader {
 public:
  /// The first few are read while the program runs, and the rest only if they are asked for.
  void expect(const std::string& module);

  /// Adds a kernel's lines to its run, with their text where the files can be read.
  void add_to(Run& kernel, const std::string& module, const std::string& symbol,
              std::span<const InstructionCounts> counts);

  /// Why some module could not be read, if one could not.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  const std::shared_future<Disassembly>& start(const std::string& module);

  std::map<std::string, std::shared_future<Disassembly>> started_;
  std::string failure_;
};

}  // namespace cuwhy::diagnosis
