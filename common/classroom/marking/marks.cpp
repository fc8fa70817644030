#include "classroom/marking/marks.hpp"

#include <algorithm>
#include <array>

namespace cuwhy::classroom {

std::string_view status_name(Status status) {
  static constexpr std::array<std::string_view, 4> names{"graded", "missing", "unreadable",
                                                         "unmeasured"};
  return names.at(static_cast<std::size_t>(status));
}

Status StudentMarks::status() const {
  Status worst = Status::graded;
  for (const auto& sheet : sheets) worst = std::max(worst, sheet.status);
  return worst;
}

int StudentMarks::score() const {
  int total = 0;
  for (const auto& sheet : sheets) total += sheet.score;
  return total;
}

std::optional<int> StudentMarks::mark(const Names& zeroed) const {
  for (const auto& sheet : sheets) {
    if (!sheet.counts(zeroed)) return std::nullopt;
  }
  return score();
}

std::size_t ClassMarks::count(Status status) const {
  return static_cast<std::size_t>(std::ranges::count(students, status, &StudentMarks::status));
}

}  // namespace cuwhy::classroom
