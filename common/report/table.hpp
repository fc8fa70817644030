#pragma once

#include "support/text.hpp"

namespace cuwhy {

/// Formatted numbers in rows, the first of which is the heading.
struct Table {
  std::vector<Names> rows;

  [[nodiscard]] std::vector<std::size_t> widths() const;

  /// Each row as a line: the first column to the left, the rest to the right.
  [[nodiscard]] Names aligned(std::string_view gap) const;
};

}  // namespace cuwhy
