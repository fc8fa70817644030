#pragma once

#include <cstdint>
#include <map>

#include "support/files.hpp"

namespace cuwhy {

struct MachineInstruction {
  std::int64_t offset = 0;
  std::string text{};  ///< A jump gives its target as an offset.
  /// Its place in the source, if it is known. Code inlined from a library's header belongs to the
  /// line that called it.
  std::string file{};
  std::int64_t line = 0;
  std::int64_t loop_depth = 0;  ///< How many loops it is in.

  /// Such as `LDG.E.128`.
  [[nodiscard]] std::string_view operation() const;
};

/// Each function's instructions by its symbol, less the padding at the end.
using Disassembly = std::map<std::string, std::vector<MachineInstruction>, std::less<>>;

bool has_disassembler();

/// Runs nvdisasm on a module. Throws if it is missing or fails.
Disassembly disassemble(std::string_view cubin);
Disassembly disassemble_file(const Path& cubin);

/// Reads the output of `nvdisasm -c -gi`.
Disassembly parse_disassembly(std::string_view text);

}  // namespace cuwhy
