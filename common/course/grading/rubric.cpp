#include "course/grading/rubric.hpp"

#include <algorithm>

#include "support/fail.hpp"

namespace cuwhy::course {

std::unique_ptr<Rubric> Rubric::make(const Manifest& lab, const Question& question,
                                     const Measurement& measurement) {
  return at_place(fmt::format("{}, question `{}`", lab.name, question.id), [&] {
    if (question.is_prediction()) return prediction_rubric(lab, question, measurement);
    return (question.formula.empty() ? cause_rubric : formula_rubric)(lab, question, measurement);
  });
}

QuestionGrade Rubric::blank_grade(const Answer& answer) const {
  const std::string words = wrap(answer.text, std::string::npos);
  return {.id = question_.id,
          .ask = question_.ask,
          .max_score = max_score(),
          .attempted = !answer.ticked.empty() || !(words.empty() || words == question_.scaffold),
          .answer = answer,
          .feedback = answer.faults};
}

// Reading what was meant can only help: a comparison outside backticks may be a rival's prediction.
QuestionGrade ClaimRubric::mark(const Answer& answer, std::uint64_t /*draw*/) const {
  QuestionGrade typed = grade_spans(answer, code_spans(answer.text));
  if (typed.score == typed.max_score && answer.unread.empty()) return typed;
  QuestionGrade meant = grade_spans(answer, reader().find_meant(answer.text).spans);
  return meant.score >= typed.score ? meant : typed;
}

QuestionGrade ClaimRubric::grade_spans(const Answer& answer, Names found) const {
  QuestionGrade grade = blank_grade(answer);
  Names spans;
  for (auto& span : found) {
    if (spans.size() == max_claims) {
      grade.feedback.push_back(fmt::format(
          "An answer may have at most {} code spans. Keep the ones that matter.", max_claims));
      return grade;
    }
    if (!has(spans, span)) spans.push_back(std::move(span));
  }
  const int earned = assess(spans, grade);
  const auto lost =
      std::ranges::count(grade.claims, ClaimVerdict::Effect::wrong, &ClaimVerdict::effect);
  grade.score = std::max(0, earned - static_cast<int>(lost));
  if (earned > 0 && lost > 0)
    grade.feedback.emplace_back("Correct or remove what is false to win the point back.");
  return grade;
}

SheetRubric::SheetRubric(const Manifest& lab, const Measurement& measurement,
                         const Measurement* recorded)
    : lab_(lab.name),
      basis_(fmt::format("{}, {}", measurement.origin.gpu, measurement.origin.date)) {
  for (const auto& question : lab.questions) {
    const bool use_recorded = recorded != nullptr && question.is_prediction();
    rubrics_.push_back(Rubric::make(lab, question, use_recorded ? *recorded : measurement));
  }
}

SheetGrade SheetRubric::grade(const std::vector<Answer>& answers, std::uint64_t draw) const {
  SheetGrade sheet{.lab = lab_, .basis = basis_};
  for (std::size_t i = 0; i < rubrics_.size(); ++i)
    sheet.questions.push_back(rubrics_[i]->grade(answers.at(i), draw));
  return sheet;
}

}  // namespace cuwhy::course
