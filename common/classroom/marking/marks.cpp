#include "classroom/marking/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace cuwhy::classroom {

std::string_view status_name(Status status) {
  static constexpr std::array<std::string_view, 4> names{"graded", "missing", "unreadable",
                                                         "unmeasured"};
  return names.at(static_cast<std::size_t>(status));
}

Names StudentMarks::all_notes() const {
  Names all = notes;
  all.insert(all.end(), private_notes.begin(), private_notes.end());
  return all;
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

std::size_t ClassMarks::unmarked() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(students, [&](const auto& student) { return !student.mark(zeroed); }));
}

bool is_same_work(const ClassMarks& a, const ClassMarks& b) {
  const auto is_practice = [](const ClassMarks& marks) {
    return marks.key.empty() && has({practice_sheets_title, practice_work_title}, marks.title);
  };
  return (a.title == b.title || (is_practice(a) && is_practice(b))) &&
         (a.key == b.key || a.key.empty() || b.key.empty()) &&
         std::ranges::any_of(a.labs, [&](const auto& lab) { return has(b.labs, lab); });
}

std::string describe_work(const ClassMarks& marks) {
  return fmt::format("`{}` ({})", marks.title, join(marks.labs));
}

std::string describe_other_work(const ClassMarks& marks, const ClassMarks& first) {
  const bool secret_differs = marks.title == first.title && marks.key != first.key &&
                              !marks.key.empty() && !first.key.empty();
  return secret_differs ? "one of the same title with another secret" : describe_work(marks);
}

}  // namespace cuwhy::classroom
