#include "course/grading/grade.hpp"

#include <array>

namespace cuwhy::course {

int SheetGrade::score() const {
  int total = 0;
  for (const auto& question : questions) total += question.score;
  return total;
}

int SheetGrade::max_score() const {
  int total = 0;
  for (const auto& question : questions) total += question.max_score;
  return total;
}

std::string_view effect_name(ClaimVerdict::Effect effect) {
  static constexpr std::array<std::string_view, 5> names{"evidence", "idle", "copied", "wrong",
                                                         "unreadable"};
  return names.at(static_cast<std::size_t>(effect));
}

}  // namespace cuwhy::course
