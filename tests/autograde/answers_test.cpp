#include "course/grading/grade_report.hpp"
#include "course/worksheet/grader.hpp"
#include "testing/testing.hpp"

namespace cuwhy::course::tests {

using namespace testing;

namespace {

Names every_question() {
  Names names;
  for (const Lab* lab : the_course().chapters()) {
    for (const auto& question : lab->manifest.questions)
      names.push_back(lab->manifest.name + "/" + question.id);
  }
  return names;
}

class Answers : public ::testing::TestWithParam<std::string> {};

TEST_P(Answers, EarnFullMarks) {
  const auto parts = split(GetParam(), '/');
  const SheetGrade sheet = Grader(the_course()).progress(the_course().lab(parts[0]), CUWHY_ANSWERS);
  const auto grade = std::ranges::find(sheet.questions, parts[1], &QuestionGrade::id);
  EXPECT_EQ(grade->score, grade->max_score) << grade_text(*grade, {});
}

INSTANTIATE_TEST_SUITE_P(, Answers, ::testing::ValuesIn(every_question()), name_after);

}  // namespace
}  // namespace cuwhy::course::tests
