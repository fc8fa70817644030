#include <random>

#include "input/decode.hpp"
#include "support/json.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

TEST(Text, SavedFilesDecodeAsCleanOnes) {
  EXPECT_EQ(decode_text("\uFEFFa\u00A0b\r\nc\rd\u200B"), "a b\nc\nd");
}

TEST(Text, OtherFilesAreRefusedWithTheirCause) {
  EXPECT_THAT(error_of([] { decode_text("%PDF-1.7"); }), HasSubstr("PDF, Word"));
  EXPECT_THAT(error_of([] { decode_text("fine\ncaf\x81"); }), HasSubstr("line 2 is not UTF-8"));
}

TEST(Text, MarkupAndControlCodesStayText) {
  EXPECT_EQ(inline_html("<b> `a < \"b\"`"), "&lt;b&gt; <code>a &lt; &quot;b&quot;</code>");
  EXPECT_EQ(printable("a\x1b[2J\nb"), "a [2J\nb");
}

TEST(Text, SuggestsOnlyANearMiss) {
  EXPECT_EQ(suggest("wraps", {"threads", "wrap", "time"}), "Did you mean `wrap`?");
  EXPECT_EQ(suggest("zzz", {"threads", "time"}), "Choose from: threads, time.");
}

TEST(Text, WrappingKeepsEveryWordAndCodeSpan) {
  std::mt19937 random(1);
  const Names words{"a", "longer", "`x == y + 1`", "µs", "sentence."};
  for (int trial = 0; trial < 200; ++trial) {
    Names chosen(1 + random() % 30);
    for (auto& word : chosen) word = words[random() % words.size()];
    const std::size_t width = 12 + random() % 40;
    const std::string wrapped = wrap(join(chosen, " "), width);
    EXPECT_EQ(replace_all(wrapped, "\n", " "), join(chosen, " "));
    for (const auto line : split(wrapped, '\n')) {
      EXPECT_LE(display_width(line), width);
      EXPECT_EQ(std::ranges::count(line, '`') % 2, 0);
    }
  }
}

TEST(Files, CreateNeverOverwritesAndReadKeepsItsLimit) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "new/answer.md";
  EXPECT_TRUE(create_file(file, "mine"));
  EXPECT_FALSE(create_file(file, "blank"));
  EXPECT_EQ(read_file(file, 4), "mine");
  EXPECT_THAT(error_of([&] { read_file(file, 3); }), HasSubstr("limit"));
  EXPECT_THAT(error_of([&] { read_file(folder.path() / "none", 3); }), HasSubstr("none"));
}

TEST(Process, ArgumentsReachTheProgramAsText) {
  EXPECT_EQ(run_program({"echo", "$HOME; `id`"}).output, "$HOME; `id`\n");
  EXPECT_EQ(run_program({"sh", "-c", "kill -9 $$"}).status, 137);
}

TEST(Json, DepthHasALimitThatStringsDoNotCountTowards) {
  EXPECT_THAT(error_of([] { parse_json(std::string(100000, '[')); }), HasSubstr("32 levels"));
  EXPECT_TRUE(parse_json('"' + std::string(100, '[') + '"').is_string());
}

}  // namespace
}  // namespace cuwhy::testing
