#include "classroom/assign/handout.hpp"

#include <cstdlib>

#include "classroom/sample_class.hpp"

namespace cuwhy::classroom::tests {
namespace {

Path browser() {
  if (const char* chosen = std::getenv("CUWHY_CHROMIUM")) return chosen;
  for (const auto* name : {"chromium", "chromium-browser", "google-chrome"}) {
    if (const auto found = find_on_path(name)) return *found;
  }
  fail("this test needs Chromium or Chrome");
}

/// The page's body after a student has typed this.
std::string after_typing(const std::string& typed) {
  const Roster roster = parse_roster("id,email\nada,ada@example.edu\n0042,\nzoë,\n");
  const TemporaryFolder folder;
  const Path page = folder.path() / "handout.html";
  write_file(page, handout_page(week3(), roster) + fmt::format(R"(<script type="module">
    document.getElementById("id").value = "{}";
    document.getElementById("ask").requestSubmit();
  </script>)",
                                                               typed));
  const std::string dom =
      run_program({browser(), "--headless", "--no-sandbox", "--disable-gpu",
                   "--disable-background-networking", "--user-data-dir=" + folder.path().string(),
                   "--dump-dom", "file://" + page.string()},
                  Errors::captured)
          .output;
  return dom.substr(dom.find("<main"), dom.find("</main>") - dom.find("<main"));
}

TEST(HandoutPage, GivesEachStudentTheirOwnSheets) {
  const std::vector<Names> students{{" Ada@Example.edu ", "ada", "Ada@Example.edu"},
                                    {"042", "0042", "042"},
                                    {"ZOË", "zoë", "ZOË"}};
  for (const auto& student : students) {
    const std::string sheets = week3().sheets({.id = student[1]}, student[2]);
    EXPECT_TRUE(contains(after_typing(student[0]), escape_html(sheets))) << student[0];
  }
}

TEST(HandoutPage, GivesNoSheetForASlip) {
  const std::string body = after_typing("adda");
  EXPECT_THAT(body, HasSubstr(R"(role="alert">No worksheet)"));
  EXPECT_THAT(body, Not(HasSubstr("recording h100")));
}

}  // namespace
}  // namespace cuwhy::classroom::tests
