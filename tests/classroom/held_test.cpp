// A zero is a judgement of the student, never of the typing.

#include "classroom/sample_class.hpp"

namespace cuwhy::classroom::tests {
namespace {

class Typing : public ClassTest {
 protected:
  static constexpr const char* claim = "`after.threads == 2 * before.threads`";

  /// Ada's first sheet, which has full marks before this edit.
  Json first_sheet(const std::string& from, const std::string& to) {
    return graded(replace_all(read_all(fixture("ada.md")), from, to));
  }

  Json graded(const std::string& text) {
    write_file(at("in/ada.md"), text);
    EXPECT_EQ(grade_week3().status, 1);
    return result_of("ada")["sheets"][0];
  }
};

TEST_F(Typing, ASlipKeepsItsMarksOrIsHeld) {
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {claim, R"(\`after.threads \=\= 2 \* before.threads\`)"},
           {"[x]", "[✗]"},
           {"[x]", "[ ]x"},
           {"`after.threads == 2 * before.threads`", "´after.threads == 2 * before.threads´"},
           {"There are more", "It`s more"},
           {claim, "`after.threads` == 2 * `before.threads`"},
           {"2 * before", "2 x before"}}) {
    const Json sheet = first_sheet(from, to);
    EXPECT_TRUE(sheet["score"] == 3 || sheet["status"] == "unreadable") << to << sheet.dump();
  }
}

TEST_F(Typing, AnAnswerAboveItsHeadingIsNotLost) {
  const Json sheet = graded(replace_all(replace_all(read_all(fixture("ada.md")), claim, ""),
                                        "## Why does the kernel",
                                        std::string(claim) + "\n\n## Why does the kernel"));
  EXPECT_TRUE(sheet["score"] == 3 || sheet["status"] == "unreadable") << sheet.dump();
  EXPECT_THAT(read_all(at("out/report.html")), HasSubstr("after.threads == 2 * before.threads"));
}

TEST_F(Typing, OrdinaryProseIsNotHeld) {
  EXPECT_EQ(
      first_sheet("which no other edit gives.",
                  "which I didn't expect (2 > 1, after all).\n\nSo `threads` is what grew, and "
                  "the warps follow.")["score"],
      3);
}

TEST_F(Typing, WhatCannotBeReadIsShownWholeAndSettledByAnOverride) {
  const Json sheet = first_sheet(claim, "`after.threads is twice == before.threads`.\n\nThank you");
  EXPECT_EQ(sheet["status"], "unreadable");
  EXPECT_TRUE(sheet["score"].is_null());
  const std::string report = read_all(at("out/report.html"));
  EXPECT_THAT(report.substr(report.find("All that was written")),
              ::testing::ContainsRegex("Twice as many threads[^<]*is twice[^<]*Thank you"));

  write_file(at("out/overrides.toml"),
             "format = 1\n[[override]]\nstudent = 'ada'\nlab = 'pool-instructions'\nquestion = "
             "'doubled'\nscore = 3\nreason = 'Plain enough.'\n");
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("ada")["sheets"][0]["score"], 3);
}

TEST_F(Typing, ADraftIsNotMarkedForAFinalThatCannotBeRead) {
  write_file(at("in/ada_draft.md"), sheets_of("ada", 1));
  write_file(at("in/ada_final.docx"), "PK\3\4");
  write_file(at("in/grace/week3.md"), sheets_of("grace"));
  write_file(at("in/grace/plot.png"), "\x89PNG");
  write_file(at("in/grace/note.txt"), "Sorry that this is late.");
  ASSERT_EQ(grade_week3().status, 1);
  EXPECT_EQ(result_of("ada")["status"], "unreadable");
  EXPECT_EQ(result_of("grace")["score"], 12);
}

TEST_F(Typing, AnAnswerInsideACommentIsHeld) {
  EXPECT_EQ(first_sheet(claim, "<!-- " + std::string(claim) + " -->")["status"], "unreadable");
}

TEST_F(Typing, WhatComesWithAFolderDoesNotHoldItsSheet) {
  write_file(at("in/ada/week3.md"), sheets_of("ada"));
  write_file(at("in/ada/week3.md~"), sheets_of("ada", 1));
  write_file(at("in/ada/week3.md.bak"), sheets_of("ada", 2));
  write_file(at("in/ada/handout.html"), "<p>- [ ] cuwhy worksheet</p>");
  write_file(at("in/grace.docx.md"), sheets_of("grace"));
  write_file(at("in/zoe.md~"), sheets_of("zoe"));
  write_file(at("in/alan.heic"), std::string(mebibyte, '\xFF'));
  ASSERT_EQ(grade_week3().status, 1);
  for (const auto* id : {"ada", "grace", "zoe"}) EXPECT_EQ(result_of(id)["score"], 12) << id;
  EXPECT_THAT(result_of("alan").dump(), HasSubstr("this is a picture"));
}

}  // namespace
}  // namespace cuwhy::classroom::tests
