#include "report/table.hpp"

#include <algorithm>

namespace cuwhy {

std::vector<std::size_t> Table::widths() const {
  std::vector<std::size_t> widths(rows.at(0).size(), 2);
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], display_width(row[i]));
  }
  return widths;
}

Names Table::aligned(std::string_view gap) const {
  const auto width = widths();
  Names lines;
  for (auto row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i].insert(i == 0 ? row[i].size() : 0, width[i] - display_width(row[i]), ' ');
    }
    lines.push_back(join(row, gap));
  }
  return lines;
}

}  // namespace cuwhy
