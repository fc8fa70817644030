#include <random>

#include "course/grading/grade_report.hpp"
#include "course/worksheet/grader.hpp"
#include "testing/testing.hpp"

namespace cuwhy::course::tests {

using namespace testing;

namespace {

const Lab& lab() { return the_course().lab("slow-store"); }

QuestionGrade grade(const char* question, const Names& ticked, const std::string& text) {
  static const Measurement recording = lab().recording();
  return Rubric::make(lab().manifest, lab().manifest.question(question), recording)
      ->grade({.ticked = ticked, .text = text});
}

void expect_mark(const QuestionGrade& graded, int score, const std::string& advice) {
  EXPECT_EQ(graded.score, score) << graded.answer.text;
  EXPECT_THAT(grade_text(graded, {.width = 1000}), HasSubstr(advice));
}

constexpr const char* sound =
    "`constant.global_loads == 0` but `constant.global_stores == computed.global_stores`";

TEST(Explanation, EachRivalRuledOutEarnsAPoint) {
  expect_mark(grade("constant", {"dead_code"}, sound), 2, "rules out");
  expect_mark(grade("constant", {"dead_code"}, "`constant.global_loads == 0`"), 1,
              "Not ruled out yet: “The compiler removes the whole kernel body");
}

TEST(Explanation, LazyAnswersEarnNothingAndAreToldWhy) {
  expect_mark(grade("constant", {}, ""), 0, "Not answered yet");
  expect_mark(grade("constant", {"slow_store"}, sound), 0, "the GPU measured 0");
  expect_mark(grade("constant", {"dead_code", "slow_store"}, sound), 0, "More than one cause");
  expect_mark(grade("constant", {"dead_code"}, "`constant.warps == constant.warps`"), 0,
              "rules none of them out");
  expect_mark(grade("constant", {"dead_code"}, "| global_loads | 16,777,216 | 0 |"), 0,
              "A table is not an explanation");
  expect_mark(grade("constant", {"dead_code"}, "`constant.global_stores == 32,768`"), 0,
              "instead of quoting it");
}

TEST(Explanation, SlipsOfFormAndWeakClaimsAreToldApart) {
  expect_mark(grade("constant", {"dead_code"}, "constant.global_loads == 0"), 1, "rules out");
  expect_mark(grade("constant", {"dead_code"}, "`constant.global_loads == 0"), 1, "no partner");
  expect_mark(grade("constant", {"dead_code"}, "`constant.global_loads <= computed.global_loads`"),
              0, "would be 16,777,216. Say by how much");
}

TEST(Explanation, AFalseClaimCostsAPointAndShowsBothNumbers) {
  expect_mark(
      grade("constant", {"dead_code"}, sound + std::string(" `constant.warps < no_store.warps`")),
      1, "`constant.warps` is 32,768 and `no_store.warps` is 32,768");
}

TEST(Explanation, ANearMissIsNamedAndOtherCodeIsLeftAlone) {
  expect_mark(grade("constant", {"dead_code"}, "`constant.global_load == 0`"), 0,
              "Did you mean `constant.global_loads`?");
  EXPECT_TRUE(grade("constant", {"dead_code"}, "`if (i < n)` and `time`").claims.empty());
}

TEST(Explanation, ReadingEveryValueIsNotChoosing) {
  std::string text = sound;
  for (const auto& name : lab().manifest.claim_names()) text += " `" + name + " >= 0`";
  expect_mark(grade("constant", {"dead_code"}, text), 0, "an answer may read 10");
}

TEST(Formula, MustHoldAcrossTheSweep) {
  expect_mark(grade("loads", {}, "`computed.global_loads == (size * window)^2 / 16`"), 2, "all 30");
  expect_mark(grade("loads", {}, "`computed.global_loads == 16 * size^2`"), 0, "the GPU measured");
  expect_mark(grade("loads", {}, "`computed.global_loads == 2 * (size * window)^2`"), 0,
              "always 32 times too large");
  expect_mark(grade("loads", {}, "`computed.global_loads == 16777216`"), 0, "one number");
  EXPECT_EQ(grade("loads", {}, "`computed.global_loads == computed.global_loads`").score, 0);
}

int score_of(const std::string& file) {
  return Grader(the_course()).grade(read_sheets(file).at(0)).score();
}

TEST(Worksheet, Format1OpensWholeHoweverItWasSaved) {
  const std::string clean = read_source("tests/format-1/worksheet.md");
  EXPECT_EQ(score_of(clean), 6);
  const std::vector<std::pair<std::string, std::string>> habits{
      {"\n", "\r\n"}, {"[x]", "[X]"},  {"- [", "* ["},      {" == ", "\u00A0==\u00A0"},
      {" * ", " × "}, {"## ", "### "}, {" the ", "\nthe "}, {"- [x]", "- \\[x\\]"}};
  for (const auto& [from, to] : habits)
    EXPECT_EQ(score_of("\uFEFF" + replace_all(clean, from, to)), 6) << to;
}

TEST(Worksheet, ItsOwnNumbersAreNeverRead) {
  const std::string blank = write_worksheet(lab().manifest, lab().recording());
  EXPECT_EQ(score_of(blank), 0);
  EXPECT_EQ(score_of(replace_all(read_source("tests/format-1/worksheet.md"), "32,768", "7")), 6);
}

TEST(Worksheet, AnyAnswersReadBackAsTheyWereWritten) {
  std::mt19937 random(4);
  const Names pieces{"Because ", "`a.time < 3`", "\n\n", "\n- a bullet ",
                     "<b>",      "é ",           "# ",   "\n> "};
  for (const Lab* each : the_course().chapters()) {
    std::vector<Answer> written;
    for (const auto& question : each->manifest.questions) {
      Answer& answer = written.emplace_back(Answer{.text = "So "});
      for (int i = 0; i < 8; ++i) answer.text += pieces[random() % pieces.size()];
      answer.text += "end.";
      if (!question.causes.empty()) answer.ticked = {question.causes[random() % 3].id};
    }
    const auto sheets = read_sheets(write_worksheet(each->manifest, each->recording(), written));
    const auto read = read_answers(sheets.at(0), each->manifest);
    for (std::size_t i = 0; i < written.size(); ++i) {
      EXPECT_EQ(read.at(i).text, written[i].text);
      EXPECT_EQ(read.at(i).ticked, written[i].ticked);
    }
  }
}

}  // namespace
}  // namespace cuwhy::course::tests
