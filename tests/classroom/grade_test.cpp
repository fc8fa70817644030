#include "classroom/sample_class.hpp"

#include "input/decode.hpp"

namespace cuwhy::classroom::tests {
namespace {

using Grade = ClassTest;

TEST_F(Grade, ReadsAndWritesFormat1) {
  write_file(at("in/ada.md"), read_all(fixture("ada.md")));
  EXPECT_EQ(grade_week3({"--overrides", fixture("overrides.toml")}).status, 1);
  EXPECT_EQ(read_all(at("out/grades.csv")),
            "\uFEFFid,name,status,late,score,max_score,pool-instructions,pool-faster,pool-download,"
            "pool-rows\r\n"
            "ada,Ada Byron,graded,,7,12,3,2,0,2\r\n"
            "grace,Grace Hopper,missing,,,12,,,,3\r\n"
            "zoe,\"O'Neil, Zoë\",missing,,,12,,,,\r\n"
            "alan,Alan Turing,missing,,,12,,,,\r\n"
            "edsger,Edsger Dijkstra,missing,,,12,,,,\r\n");
  // Later releases may add keys, but must keep these.
  const Json written = results().flatten();
  const Json pinned = parse_json(read_all(fixture("grades.json"))).flatten();
  for (const auto& [key, value] : pinned.items()) EXPECT_EQ(written.at(key), value) << key;
}

TEST_F(Grade, KeepsWrongUnreadableAndMissingApart) {
  write_file(at("in/ada.md"), sheets_of("ada", 0));
  write_file(at("in/grace/week3.pdf"), "%PDF-1.7");
  write_file(at("in/zoe@example.edu/any/name at all.txt"), sheets_of("zoe"));
  write_file(at("in/nobody.md"), sheets_of("alan"));
  EXPECT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("ada")["score"], 0);
  EXPECT_EQ(result_of("zoe")["score"], 12);
  EXPECT_EQ(result_of("grace")["status"], "unreadable");
  EXPECT_TRUE(result_of("grace")["score"].is_null());
  EXPECT_EQ(result_of("alan")["status"], "missing");
  EXPECT_EQ(results()["unmatched_files"], Json::array({"nobody.md"}));
  EXPECT_THAT(read_all(at("out/feedback/grace.txt")), HasSubstr("this is a PDF"));
  const std::string junit = read_all(at("out/junit.xml"));
  EXPECT_THAT(junit, HasSubstr(R"(name="ada" tests="4" failures="4" errors="0")"));
  EXPECT_THAT(junit, HasSubstr(R"(name="grace" tests="4" failures="0" errors="4")"));

  EXPECT_EQ(grade_week3({"--zero", "missing"}).status, 1);
  EXPECT_EQ(result_of("alan")["score"], 0);
  EXPECT_TRUE(result_of("grace")["score"].is_null());
}

TEST_F(Grade, GivesAFileToTheLongestIdThatBeginsItsName) {
  write_file(at("roster.csv"), "id\nada\nada_king\n");
  write_file(at("in/ada_king_week 3.md"), sheets_of("ada_king"));
  write_file(at("in/ada.lovelace/week3.md"), sheets_of("ada.lovelace"));
  ASSERT_EQ(grade("in", {"-a", fixture("assignment.toml"), "--roster", at("roster.csv")}).status,
            1);
  EXPECT_EQ(result_of("ada_king")["score"], 12);
  EXPECT_EQ(result_of("ada")["status"], "missing");
  EXPECT_EQ(results()["unmatched_files"], Json::array({"ada.lovelace/week3.md"}));
}

TEST_F(Grade, GivesNobodyZeroWhenNoFileHasAnOwner) {
  write_file(at("in/byronada_4711_990001_week3.md"), sheets_of("ada"));
  const Finished run = grade_week3({"--zero", "missing"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.output, HasSubstr("--gradebook"));
  EXPECT_FALSE(exists(at("out/grades.csv")));
  const std::string advice = grade_week3({"-g", fixture("moodle.csv")}).output;
  EXPECT_THAT(advice, HasSubstr("moodle.csv has nobody"));
  EXPECT_THAT(advice, Not(HasSubstr("--gradebook")));
}

TEST_F(Grade, SetsAnEarlierRunsGradebookAside) {
  write_file(at("in/ada.md"), sheets_of("ada"));
  ASSERT_EQ(grade_week3({"-g", fixture("canvas.csv")}).status, 1);
  const std::string old_marks = read_all(at("out/gradebook.csv"));
  EXPECT_THAT(grade_week3().output, HasSubstr("gradebook-outdated.csv"));
  EXPECT_FALSE(exists(at("out/gradebook.csv")));
  EXPECT_EQ(read_all(at("out/gradebook-outdated.csv")), old_marks);
}

TEST_F(Grade, TrustsNeitherTheSheetsNumbersNorItsRecording) {
  std::string edited = replace_all(sheets_of("ada", 3), "recording h100", "recording mine");
  edited = replace_all(replace_all(edited, "7,680", "3,840"), "n=3840", "n=1");
  write_file(at("in/ada.md"), edited);
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("ada")["score"], 9);
  EXPECT_THAT(result_of("ada")["notes"].dump(), HasSubstr("graded against `h100`"));
}

TEST_F(Grade, KnowsAClassmatesSheetUnderAnyName) {
  write_file(at("in/grace.md"), replace_all(sheets_of("ada"), "student ada", "student grace"));
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("grace")["status"], "unreadable");
  const std::string feedback = read_all(at("out/feedback/grace.txt"));
  EXPECT_THAT(feedback, HasSubstr("issued to another student"));
  EXPECT_THAT(feedback, Not(::testing::ContainsRegex("\\bada\\b|after\\.")));
  EXPECT_THAT(result_of("grace")["notes"].dump(), HasSubstr("issued to ada"));
}

TEST_F(Grade, GivesNoMarkAfterTheSecretChanges) {
  write_file(at("in/ada.md"), sheets_of("ada"));
  write_file(at("changed.toml"), replace_all(read_all(fixture("assignment.toml")), "5f0c", "ffff"));
  ASSERT_EQ(grade("in", {"-a", at("changed.toml"), "--roster", fixture("roster.csv")}).status, 1);
  EXPECT_TRUE(result_of("ada")["score"].is_null());
  EXPECT_THAT(result_of("ada")["sheets"][0]["reason"].dump(), HasSubstr("the secret"));
}

TEST_F(Grade, TakesOneAnswerForEachSheet) {
  write_file(at("in/ada/a.md"), week3().sheets({.id = "ada"}, "ada"));
  write_file(at("in/ada/b.md"), sheets_of("ada"));
  write_file(at("in/ada/c.md"), sheets_of("ada"));
  write_file(at("in/grace/a.md"), sheets_of("grace"));
  write_file(at("in/grace/b.md"), sheets_of("grace", 0));
  write_file(at("in/zoe/blank.md"), week3().sheets({.id = "zoe"}, "zoe"));
  write_file(at("in/zoe/answers.docx"), "PK\3\4");
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("ada")["score"], 12);
  EXPECT_EQ(result_of("grace")["status"], "unreadable");
  EXPECT_EQ(result_of("zoe")["status"], "unreadable");
}

TEST_F(Grade, ReadsSheetsAsPeopleSaveThem) {
  std::string saved =
      replace_all(replace_all(sheets_of("ada"), "- [x]", "* [X]"), " == ", "\u00A0=\n");
  write_file(at("in/ada.md"),
             "\uFEFF" + replace_all(replace_all(saved, "2 * ", "2 × "), "\n", "\r\n"));
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("ada")["score"], 12);
}

TEST_F(Grade, OverridesSurviveARegrade) {
  write_file(at("in/ada.md"), sheets_of("ada", 3));
  ASSERT_EQ(grade_week3().status, 1);
  const std::string overrides = read_all(at("out/overrides.toml")) +
                                "[[override]]\nstudent = 'ada@example.edu'\nlab = "
                                "'pool-rows'\nscore = 2\nreason = 'A slip'\n";
  write_file(at("out/overrides.toml"), overrides);
  for (int regrade = 0; regrade < 2; ++regrade) {
    ASSERT_EQ(grade_week3().status, 1);
    EXPECT_EQ(result_of("ada")["score"], 11);
  }
  EXPECT_THAT(read_all(at("out/feedback/ada.txt")), HasSubstr("A slip"));

  write_file(at("out/overrides.toml"), replace_all(overrides, "score = 2", "score = 4"));
  EXPECT_THAT(grade_week3().output, HasSubstr("should be from 0 to 3"));
  write_file(at("out/overrides.toml"), replace_all(overrides, "ada@", "adda@"));
  EXPECT_THAT(grade_week3().output, HasSubstr("there is no student"));
}

TEST_F(Grade, ReportsWhatAnInstructorShouldSee) {
  const std::string copied =
      "The launch asks for more of the machine than it did before, and since each "
      "part of it repeats the very same work the total has to grow in step with the launch";
  write_file(at("in/ada.md"), sheets_of("ada", 4, copied + ". "));
  write_file(at("in/grace.md"), sheets_of("grace", 3, "I think " + copied + " too. "));
  write_file(at("in/zoe.md"),
             sheets_of("zoe", 3,
                       "Only one of the four edits could move the counts in this "
                       "way, as the other three leave them alone, `before.rows > 0`. "));
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(results()["near_identical"][0]["students"], Json::array({"ada", "grace"}));
  const std::string report = read_all(at("out/report.html"));
  EXPECT_THAT(report, HasSubstr("1 of 3 have full marks"));
  EXPECT_THAT(report, HasSubstr("×<td><code>before.rows &gt; 0</code>"));
  EXPECT_THAT(report,
              ::testing::ContainsRegex("wrong causes</h4><table><tr><td class=\"count\">[12] ×"));
  EXPECT_THAT(report, HasSubstr(copied));
}

TEST_F(Grade, NamesShortAnswersOnlyIfTheyAreTheSame) {
  const auto hand_in = [&](const std::string& id, const std::string& words) {
    const auto& cause = week3().tasks()[3].manifest.questions[0].causes[0];
    write_file(at("in/" + id + ".md"),
               answer_in(week3().sheets({.id = id}, id), cause.text, words));
  };
  hand_in("ada", "It does it all twice: `after.copies > before.copies`.");
  hand_in("grace", "it does it  all twice: `after.copies>before.copies`");
  hand_in("zoe", "It does it all twice: `after.warps > before.warps`.");
  hand_in("alan", "`after.copies > before.copies`");
  hand_in("edsger", "`after.copies > before.copies`");
  ASSERT_EQ(grade_week3().status, 0);
  ASSERT_EQ(results()["near_identical"].size(), 1U);
  EXPECT_EQ(results()["near_identical"][0]["students"], Json::array({"ada", "grace"}));
}

TEST_F(Grade, NamesAndProseStayText) {
  write_file(at("roster.csv"), "id,name\nada,=cmd|<img src=x>\n../up,Eve\n");
  write_file(at("in/ada/1.md"), sheets_of("ada", 4, "</blockquote><script>{{title}} "));
  write_file(at("in/ada/<b>\xFF.md"), "");
  ASSERT_EQ(grade_week3({"--roster", at("roster.csv")}).status, 1);
  EXPECT_THAT(read_all(at("out/grades.csv")), HasSubstr(",'=cmd"));
  const std::string report = decode_text(read_all(at("out/report.html")));
  EXPECT_THAT(report, HasSubstr("&lt;script&gt;{{title}}"));
  EXPECT_THAT(report, Not(HasSubstr("<img")));
  EXPECT_EQ(list_folder(at("out/feedback")).size(), 2U);
}

TEST_F(Grade, KeepsToItsLimitsAndFollowsNoLink) {
  write_file(at("elsewhere.md"), sheets_of("ada"));
  write_file(at("in/grace.md"), sheets_of("grace") + std::string(mebibyte, ' '));
  write_file(at("in/zoe/1/2/3/4/5/6/7/8/9/deep.md"), sheets_of("zoe"));
  write_file(at("in/alan.md"), sheets_of("alan"));
  create_symlink(at("elsewhere.md"), at("in/ada.md"));
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_THAT(result_of("ada").dump(), HasSubstr("this is a link"));
  EXPECT_THAT(result_of("grace").dump(), HasSubstr("limit of 256 KiB"));
  EXPECT_THAT(result_of("zoe").dump(), HasSubstr("limit of 8 folders"));
  EXPECT_EQ(result_of("alan")["score"], 12);
}

TEST_F(Grade, TakesPracticeSheetsWithNoAssignmentOrRoster) {
  write_file(at("in/ada/mine.md"), read_source("solutions/slow-store.md"));
  ASSERT_EQ(run_cuwhy({"start", "slow-store", "--dir", at("in/grace")}).status, 0);
  const Finished run = grade("in", {"--json"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(parse_json(run.output), results());
  EXPECT_EQ(result_of("ada")["score"], results()["max_score"]);
  EXPECT_EQ(result_of("grace")["score"], 0);
}

TEST_F(Grade, PoolSheetsNeedTheirAssignment) {
  write_file(at("in/ada.md"), sheets_of("ada"));
  const Finished run = grade("in", {});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.output, HasSubstr("--assignment"));
}

}  // namespace
}  // namespace cuwhy::classroom::tests
