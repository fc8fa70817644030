#include "classroom/exports/question_summary.hpp"

#include <algorithm>

namespace cuwhy::classroom {
namespace {

using Counts = std::map<std::string, std::size_t>;

Tally commonest_first(const Counts& counts) {
  Tally tally(counts.begin(), counts.end());
  std::ranges::stable_sort(tally, std::greater{}, &Tally::value_type::second);
  return tally;
}

QuestionSummary summarise_question(const ClassMarks& marks, std::size_t sheet, std::size_t index) {
  using Effect = course::ClaimVerdict::Effect;
  QuestionSummary summary{.lab = marks.labs[sheet]};
  Counts causes;
  Counts claims;
  for (const auto& student : marks.students) {
    const SheetMark& mark = student.sheets[sheet];
    if (mark.status != Status::graded || index >= mark.grade.questions.size()) continue;
    const course::QuestionGrade& question = mark.grade.questions[index];
    summary.ask = question.ask;
    ++summary.answers;
    if (question.score == question.max_score) ++summary.full_marks;
    if (!question.wrong_cause.empty()) ++causes[question.wrong_cause];
    for (const auto& claim : question.claims) {
      if (claim.effect == Effect::idle || claim.effect == Effect::copied) ++claims[claim.claim];
    }
  }
  summary.wrong_causes = commonest_first(causes);
  summary.idle_claims = commonest_first(claims);
  return summary;
}

}  // namespace

std::vector<QuestionSummary> summarise_questions(const ClassMarks& marks) {
  std::vector<QuestionSummary> summaries;
  for (std::size_t sheet = 0; sheet < marks.labs.size(); ++sheet) {
    for (std::size_t index = 0;; ++index) {
      QuestionSummary summary = summarise_question(marks, sheet, index);
      if (summary.answers == 0) break;
      summaries.push_back(std::move(summary));
    }
  }
  return summaries;
}

}  // namespace cuwhy::classroom
