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

TEST(Explanation, ReadingManyValuesLosesNoEvidence) {
  std::string text;
  for (const auto& name : lab().manifest.claim_names()) text += " `" + name + " >= 0`";
  expect_mark(grade("constant", {"dead_code"}, text + " " + sound), 2, "rules out");
}

TEST(Explanation, QuotedNumbersEarnWhatTheComparisonWould) {
  const auto mark = [](const char* text) { return grade("constant", {"dead_code"}, text); };
  expect_mark(mark("`constant.global_stores == 32,768`, as before."), 1, "rules out");
  expect_mark(mark("`constant.global_loads == 0`, yet `constant.global_stores = 32768`."), 2, "");
  expect_mark(mark("`constant.global_stores == 32,000`"), 0, "False");
  // The symptom is no evidence in either form.
  expect_mark(mark("`constant.time == 3.36 us` and `computed.time == 150 µs`"), 0, "rules none");
}

TEST(Explanation, ATableThatIsPastedAsClaimsIsNoArgument) {
  std::string text = "The numbers:";
  const World world = world_at(lab().manifest, lab().recording(), lab().manifest.shown);
  for (const auto& name : lab().manifest.claim_names()) {
    if (!is_measured(name)) continue;
    text += " `" + name + " == " + format_number(world.at(name).median, world.at(name).unit) + "`";
  }
  expect_mark(grade("constant", {"dead_code"}, text), 0, "a copy of the table");
  text +=
      " Taken together, all of these measurements clearly show that whichever cause I ticked must "
      "be correct, because none among those other explanations could ever have produced such "
      "numbers here, as anyone who reads them with care will soon see for themselves.";
  expect_mark(grade("constant", {"dead_code"}, text), 0, "a copy of the table");
  expect_mark(grade("constant", {"dead_code"}, text + " It loads nothing, but is still storing."),
              2, "rules out");
}

TEST(Explanation, ABareTimeIsExplained) {
  const auto mark = [](const std::string& more) {
    return grade("constant", {"dead_code"}, sound + more);
  };
  expect_mark(mark(" `constant.time == 3.36`"), 2, "in seconds, but this one was read as 3.36 us");
  expect_mark(mark(" `constant.time == 9`"), 1, "A bare number is in seconds. Write its unit");
}

TEST(Formula, MayBeArrangedInAnyWay) {
  for (const auto* text :
       {"`computed.global_loads / size^2 == window^2 / 16`",
        "`2 * size^2 * window^2 == 32 * computed.global_loads`",
        "`computed.global_loads - (size * window / 4)^2 == 0`",
        "`global_loads == size^2 * window^2 / 16`",
        "`computed.global_loads == 2 * window^2 * computed.warps`, `computed.warps == size^2 / 32`",
        "With `w = size * size / 32` warps, `computed.global_loads / w = 2 * window^2`.",
        "`computed.global_loads == 2 * window^2 * ((size^2 + 31) / 32)`"})
    expect_mark(grade("loads", {}, text), 2, "all 30");
  expect_mark(grade("loads", {}, "`computed.global_loads / size^2 == window^2`"), 0, "16 times");
  expect_mark(grade("loads", {}, "`computed.global_loads == 2 * a` `a == b` `b == a`"), 0, "");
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

TEST(Worksheet, IsMarkedOnTheQuestionsThatItWasIssuedWith) {
  const auto points = [](const char* file) {
    const SheetGrade sheet = Grader(the_course()).grade(read_sheets(read_source(file)).at(0));
    return std::pair(sheet.score(), sheet.max_score());
  };
  EXPECT_EQ(points("tests/format-1/worksheet.md"), std::pair(6, 6));
  EXPECT_EQ(points("solutions/slow-store.md"), std::pair(9, 9));
}

TEST(Worksheet, ABlankOneShowsItsKernelAndReadsAsUnanswered) {
  for (const Lab* each : the_course().all()) {
    if (each->manifest.questions.empty()) continue;
    const Measurement recording = each->recording();
    const SheetRubric rubric(each->manifest, recording);
    for (const int format : {1, 2}) {
      const std::string blank = write_worksheet(each->manifest.as_issued(format), recording);
      EXPECT_EQ(contains(blank, "__global__"), format == 2) << each->manifest.name;
      const Sheet sheet = read_sheet(read_sheets(blank).at(0), each->manifest);
      EXPECT_EQ(join(sheet.unread), "") << each->manifest.name;
      for (const auto& graded : rubric.grade(sheet.answers).questions)
        EXPECT_FALSE(graded.attempted) << graded.answer.text;
    }
  }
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
