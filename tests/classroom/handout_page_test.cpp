#include "classroom/assign/handout_page.hpp"

#include "classroom/sample_class.hpp"

namespace cuwhy::classroom::tests {
namespace {

Coursework every_kind_of_question(const std::string& secret) {
  Assignment assignment{.title = "All", .secret = secret, .labs = {{"row-or-column"}}};
  for (const course::Lab* lab : the_course().all()) {
    if (lab->manifest.pool) assignment.labs.push_back({lab->manifest.name});
  }
  return {assignment, the_course()};
}

// Wrapping and quoting change the rest.
std::string letters_and_digits(std::string text) {
  std::erase_if(text, [](char c) { return !is_word(c); });
  return text;
}

void expect_printed(const std::string& key, const Json& json, const std::string& printed) {
  if (json.is_structured()) {
    for (const auto& item : json.items())
      expect_printed(json.is_array() ? key : item.key(), item.value(), printed);
    return;
  }
  if (key == "id" || key == "pool") return;  // They are the same whatever the answer.
  std::string text = json.is_string() ? json.get<std::string>() : json.dump();
  // A caption joins words that the sheet has apart.
  if (key == "caption") text = replace_all(replace_all(text, "At ", ""), "=", " is ");
  for (const auto part : split(text, key == "caption" ? ' ' : '\0'))
    EXPECT_TRUE(contains(printed, letters_and_digits(std::string(part)))) << key << ": " << part;
}

TEST(HandoutPage, HoldsNothingThatTheBlankSheetsDoNotPrint) {
  for (const auto* secret : {"one secret for a test", "and a second secret"}) {
    const Coursework work = every_kind_of_question(secret);
    const Roster roster = parse_roster("id,name\nada,Ada Byron\n");
    const Json data = parse_json(handout_data(handout_page(work, roster, {})));
    const std::string blank = work.sheets(roster.students()[0], "YOUR-ID");
    ASSERT_GT(data.at("pieces").size(), 50U);
    expect_printed("", data.at("pieces"), letters_and_digits(blank));

    ASSERT_EQ(data.size(), 3U);
    EXPECT_EQ(data.at("letters"), changed_letters());
    EXPECT_THAT(
        data.at("students").dump(),
        ::testing::MatchesRegex(
            R"(\[\{"keys":\{"[0-9a-f]{12}":\["[0-9a-f]{2}","[0-9a-f]{2}"\]\},"text":[][0-9,]+)"
            R"("sheets":\[(\{"lab":[0-9]+,"code":"[0-9a-f]{8}",)"
            R"("exhibit":[0-9]+,"questions":[][0-9,]+\},?)+\]\}\])"));
  }
}

TEST(HandoutPage, DiffersBetweenClassesOnlyInThatData) {
  const auto without_data = [](const std::string& secret, const std::string& roster) {
    const std::string page =
        handout_page(every_kind_of_question(secret), parse_roster(roster), Editor::installed());
    return fingerprint(replace_all(page, handout_data(page), ""));
  };
  EXPECT_EQ(without_data("one secret for a test", "id,name\nada,Ada Byron\n"),
            without_data("and a second secret", "id\ngrace\nalan\n"));
}

}  // namespace
}  // namespace cuwhy::classroom::tests
