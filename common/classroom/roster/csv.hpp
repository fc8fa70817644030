#pragma once

#include "support/text.hpp"

namespace cuwhy::classroom {

struct CsvRow {
  std::size_t line = 0;
  Names cells{};

  /// The cell without surrounding spaces; empty if the row is too short to have it.
  [[nodiscard]] std::string_view at(std::size_t column) const {
    return column < cells.size() ? trim(cells[column]) : "";
  }
};

/// The rows of decoded text, without those whose cells are all empty.
std::vector<CsvRow> parse_csv(std::string_view text, char separator);

/// One row and its line end. A cell that a spreadsheet would run as a formula is made text.
std::string csv_line(const Names& cells);

}  // namespace cuwhy::classroom
