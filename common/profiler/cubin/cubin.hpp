#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "measurement/timeline_values.hpp"

namespace cuwhy {

/// What a module of machine code says about itself.
struct Cubin {
  bool has_lines = false;
  /// By symbol: `code_bytes`, `code_hash`, `debug_code` and, where they apply, `register_limit` and
  /// `prints`.
  std::map<std::string, Totals, std::less<>> functions;
};

/// Empty if the bytes are not a 64-bit ELF file.
Cubin read_cubin(std::string_view bytes);

}  // namespace cuwhy
