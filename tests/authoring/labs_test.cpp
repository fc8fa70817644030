// The rules that every lab must keep, and those that hold over the whole course.

#include <fmt/format.h>

#include "course/authoring/samples.hpp"
#include "course/grading/rubric.hpp"
#include "testing/testing.hpp"

namespace cuwhy::course::tests {

using namespace testing;

namespace {

class EveryLab : public ::testing::TestWithParam<std::string> {};

TEST_P(EveryLab, KeepsTheRules) {
  const Finished run = run_cuwhy({"vet", GetParam()});
  EXPECT_EQ(run.status, 0) << run.output;
}

INSTANTIATE_TEST_SUITE_P(, EveryLab, ::testing::ValuesIn(lab_names(true)), name_after);

TEST(WholeCourse, EachLabHasAChapter) {
  for (const auto& lab : lab_names())
    EXPECT_TRUE(exists(source_folder() / "book/chapters" / (lab + ".md"))) << lab;
}

TEST(WholeCourse, NeitherPlaceNorLengthGivesTheCauseAway) {
  std::map<std::string, int> wins;
  int questions = 0;
  for (const Lab* lab : the_course().chapters()) {
    const SheetRubric rubric(lab->manifest, lab->recording());
    for (std::size_t i = 0; i < lab->manifest.questions.size(); ++i) {
      const Cause* right = rubric[i].right_cause();
      if (right == nullptr) continue;
      const auto& causes = lab->manifest.questions[i].causes;
      const auto longest =
          std::ranges::max(causes, {}, [](const Cause& c) { return c.text.size(); });
      ++questions;
      ++wins[fmt::format("box {}",
                         std::ranges::find(causes, right->id, &Cause::id) - causes.begin())];
      wins["longest"] += longest.id == right->id ? 1 : 0;
    }
  }
  for (const auto& [habit, count] : wins) EXPECT_LE(count, 0.45 * questions) << habit;
}

struct Tally {
  int answers = 0;
  int full_marks = 0;
  Names misjudged;
};

TEST(WholeCourse, SoundAnswersPassAndUnsoundOnesDoNot) {
  Tally sound;
  Tally unsound;
  for (const Lab* lab : the_course().chapters()) {
    const Measurement recording = lab->recording();
    for (const auto& sample : read_samples(lab->manifest, source_folder() / "tests/answers")) {
      const QuestionGrade grade =
          Rubric::make(lab->manifest, lab->manifest.question(sample.question), recording)
              ->grade(sample.answer);
      const bool full = grade.score == grade.max_score;
      Tally& tally = sample.flaw.empty() ? sound : unsound;
      ++tally.answers;
      tally.full_marks += full ? 1 : 0;
      if (full != sample.flaw.empty()) tally.misjudged.push_back(sample.place);
    }
  }
  fmt::print("Full marks: {} of {} sound answers, and {} of {} unsound ones.\n{}\n{}\n",
             sound.full_marks, sound.answers, unsound.full_marks, unsound.answers,
             join(sound.misjudged, "\n"), join(unsound.misjudged, "\n"));
  EXPECT_GE(std::min(sound.answers, unsound.answers), 150);
  EXPECT_GE(sound.full_marks, 0.97 * sound.answers);
  EXPECT_LE(unsound.full_marks, 0.02 * unsound.answers);
}

}  // namespace
}  // namespace cuwhy::course::tests
