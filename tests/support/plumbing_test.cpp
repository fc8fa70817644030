#include <unistd.h>

#include "input/toml.hpp"
#include "support/obstacle.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

TEST(Toml, AccentsAndTildesComeBackAsTheyWere) {
  const Toml file = Toml::parse(
      "# café ~41\n\"josé\" = 'Zoë 日本 👍'\nclaim = \"a ~= b ~41 ~7E ~\"\n"
      "escaped = \"\\u00e9 \\u007E41\"\nlong = \"\"\"\n3 µs\n~\"\"\"\n");
  EXPECT_EQ(file.entries().at(0).key(), "josé");
  EXPECT_EQ(file["josé"].text(), "Zoë 日本 👍");
  EXPECT_EQ(file["claim"].text(), "a ~= b ~41 ~7E ~");
  EXPECT_EQ(file["long"].text(), "3 µs\n~");
  EXPECT_EQ(file["escaped"].text(), "é ~41");
  EXPECT_EQ(Toml::parse("a = '\xE9'")["a"].text(), "é");
  EXPECT_EQ(Toml::parse("\"\\u00e9\" = 1")["é"].integer(), 1);
}

TEST(Toml, AnAccentOutsideQuotesNamesItsLine) {
  for (const std::string line :
       {"é = 1", "aé = 1", "b = é", "b = “x”", "[zoë]", "b = 1é", "b = ~", "b = té"})
    EXPECT_THAT(error_of([&] { Toml::parse("a = 1\n" + line); }), HasSubstr("line 2: only plain"))
        << line;
  EXPECT_THAT(error_of([] { Toml::parse("'é' = 1\n'é' = 2"); }), HasSubstr("é"));
}

TEST(Obstacles, CrossBetweenProcessesWhole) {
  const Unavailable sent(Obstacle::old_driver, " (it is 535)");
  const Unavailable received = read_obstacle(parse_json(dump_json(obstacle_json(sent))));
  EXPECT_EQ(received.obstacle(), Obstacle::old_driver);
  EXPECT_STREQ(received.what(), sent.what());
}

TEST(Children, GetTheirVariablesOrSayWhyTheyCannotStart) {
  EXPECT_EQ(wait_for(start_program({"sh", "-c", "echo unseen; test \"$HOME\" = here"},
                                   {.streams = {{STDOUT_FILENO, ChildSetup::discarded}},
                                    .variables = {{"HOME", "here"}}})),
            0);
  EXPECT_THAT(error_of([] { run_program({"./no-such-program"}); }), HasSubstr("cannot start"));
}

}  // namespace
}  // namespace cuwhy::testing
