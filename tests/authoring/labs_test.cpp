// The rules that every lab must keep, and those that hold over the whole course.

#include <fmt/format.h>

#include "course/authoring/samples.hpp"
#include "course/grading/grade_report.hpp"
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
  Tally copied;
  for (const Lab* lab : the_course().chapters()) {
    const Measurement recording = lab->recording();
    for (const auto& sample : read_samples(lab->manifest, source_folder() / "tests/answers")) {
      const QuestionGrade grade =
          Rubric::make(lab->manifest, lab->manifest.question(sample.question), recording)
              ->grade(sample.answer);
      const bool full = grade.score == grade.max_score;
      // A few quoted numbers can be evidence, so such samples may go either way.
      Tally& tally = sample.flaw.empty()                 ? sound
                     : sample.flaw.starts_with("copied") ? copied
                                                         : unsound;
      ++tally.answers;
      tally.full_marks += full ? 1 : 0;
      if (full != sample.flaw.empty()) tally.misjudged.push_back(sample.place);
    }
  }
  fmt::print("Full marks: {} of {} sound answers, and {} of {} unsound ones.\n{}\n{}\n",
             sound.full_marks, sound.answers, unsound.full_marks, unsound.answers,
             join(sound.misjudged, "\n"), join(unsound.misjudged, "\n"));
  fmt::print("Full marks for copied numbers: {} of {}.\n", copied.full_marks, copied.answers);
  EXPECT_GE(std::min(sound.answers, unsound.answers), 150);
  EXPECT_GE(sound.full_marks, 0.97 * sound.answers);
  EXPECT_LE(unsound.full_marks, 0.02 * unsound.answers);
}

// Each true claim gives way to the numbers of the values that it reads, as the table prints them.
std::string with_numbers_quoted(const std::string& text, const ClaimReader& reader,
                                const World& world) {
  std::string quoted = text;
  for (const auto& span : code_spans(text)) {
    if (!reader.is_attempt(span) || !error_of([&] { return reader.read(span); }).empty()) continue;
    Names numbers;
    for (const auto& name : reader.read(span).names()) {
      const Quantity& value = world.at(name);
      if (is_measured(name))
        numbers.push_back(fmt::format("{} == {}", name, format_number(value.median, value.unit)));
    }
    quoted = replace_all(quoted, fmt::format("`{}`", span),
                         fmt::format("`{}`", join(numbers, "` and `")));
  }
  return quoted;
}

TEST(WholeCourse, SoundAnswersPassWithTheirNumbersQuoted) {
  Tally quoted;
  for (const Lab* lab : the_course().chapters()) {
    const Measurement recording = lab->recording();
    const ClaimReader reader(lab->manifest);
    for (const auto& sample : read_samples(lab->manifest, source_folder() / "tests/answers")) {
      const Question& question = lab->manifest.question(sample.question);
      if (!sample.flaw.empty() || question.causes.empty()) continue;
      Answer answer = sample.answer;
      answer.text = with_numbers_quoted(answer.text, reader,
                                        world_at(lab->manifest, recording, question.shown));
      const QuestionGrade grade = Rubric::make(lab->manifest, question, recording)->grade(answer);
      ++quoted.answers;
      quoted.full_marks += grade.score == grade.max_score ? 1 : 0;
      if (grade.score < grade.max_score)
        quoted.misjudged.push_back(sample.place + "\n" + grade_text(grade, {}));
    }
  }
  fmt::print("Full marks with quoted numbers: {} of {}.\n{}\n", quoted.full_marks, quoted.answers,
             join(quoted.misjudged, "\n"));
  EXPECT_GE(quoted.answers, 200);
  EXPECT_GE(quoted.full_marks, 0.97 * quoted.answers);
}

}  // namespace
}  // namespace cuwhy::course::tests
