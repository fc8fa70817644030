#pragma once

#include <chrono>
#include <string>

#include "support/text.hpp"

namespace cuwhy {

struct CompiledCode {
  std::string bytes;
  double seconds = 0;  ///< How long the compiler took.
  std::string log{};   ///< Its warnings, and whatever else the options ask for.
};

/// Compiles CUDA source for one architecture, such as sm_90. This needs no GPU.
/// Throws, with the compiler's messages, if it fails or passes the time limit.
CompiledCode compile_cubin(const std::string& source, const std::string& architecture,
                           Names options, std::chrono::milliseconds limit);

/// The size of one kernel's machine code.
std::size_t code_bytes(const CompiledCode& cubin, std::string_view kernel);

}  // namespace cuwhy
