#include "course/grading/grade_json.hpp"

namespace cuwhy::course {

Json grade_json(const QuestionGrade& question) {
  Json claims = Json::array();
  for (const auto& claim : question.claims) {
    claims.push_back({{"claim", claim.claim},
                      {"effect", effect_name(claim.effect)},
                      {"feedback", claim.feedback}});
  }
  return {{"id", question.id},
          {"question", question.ask},
          {"score", question.score},
          {"max_score", question.max_score},
          {"attempted", question.attempted},
          {"ticked", question.answer.ticked},
          {"text", question.answer.text},
          {"claims", claims},
          {"unread", question.answer.unread},
          {"feedback", question.feedback}};
}

Json grade_json(const SheetGrade& sheet) {
  Json questions = Json::array();
  for (const auto& question : sheet.questions) questions.push_back(grade_json(question));
  return {{"lab", sheet.lab},
          {"file", sheet.file},
          {"score", sheet.score()},
          {"max_score", sheet.max_score()},
          {"graded_against", sheet.basis},
          {"questions", questions}};
}

}  // namespace cuwhy::course
