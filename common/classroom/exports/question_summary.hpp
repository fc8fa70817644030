#pragma once

#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

/// Texts and how many students gave each, the commonest first.
using Tally = std::vector<std::pair<std::string, std::size_t>>;

/// How the class did on one question, over the sheets that were graded.
struct QuestionSummary {
  std::string lab{};
  std::string ask{};
  std::size_t answers = 0;
  std::size_t full_marks = 0;
  Tally wrong_causes{};
  Tally idle_claims{};  ///< True, but they earned nothing.
};

std::vector<QuestionSummary> summarise_questions(const ClassMarks& marks);

}  // namespace cuwhy::classroom
