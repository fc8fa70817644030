#include <set>

#include "classroom/marking/marking.hpp"
#include "classroom/sample_class.hpp"

namespace cuwhy::classroom::tests {
namespace {

using Assign = ClassTest;

// If this fails, sheets that are already handed out would be graded against other cases.
TEST(Draw, IsTheSameInEveryRelease) {
  Names draws;
  for (const auto& task : week3().tasks()) {
    const Draw draw = week3().draw(task, {.id = "Ada"});
    const course::Question question = draw.manifest().questions[0];
    draws.push_back(fmt::format("{}; {}; {}; {}", format_setting(question.shown),
                                format_setting(question.second), question.causes[0].id,
                                draw.code()));
  }
  EXPECT_EQ(draws, (Names{"case=4 n=3840; case=4 n=16640; more_threads; de639896",
                          "case=4 n=1228800; case=4 n=2048000; nothing_stored; a32dcdc6",
                          "case=1 kib=4096; case=1 kib=2048; more_bytes; 600855ea",
                          "case=4 frames=4; case=4 frames=9; split_copies; e06e2db5"}));
}

TEST(Draw, UsesEveryCaseSizeAndOrder) {
  std::set<Setting> settings;
  std::set<std::string> orders;
  for (int id = 0; id < 300; ++id) {
    const course::Manifest drawn =
        week3().draw(week3().tasks()[0], {.id = std::to_string(id)}).manifest();
    settings.insert(drawn.shown);
    std::string order;
    for (const auto& cause : drawn.questions[0].causes) order += cause.id;
    orders.insert(order);
  }
  EXPECT_EQ(settings.size(), 24U);
  EXPECT_EQ(orders.size(), 24U);
}

class SimulatedClass : public ::testing::Test {
 protected:
  SimulatedClass() {
    for (int id = 0; id < 300; ++id) roster_.add({.id = fmt::format("student{}", id)});
  }

  [[nodiscard]] std::string perfect(std::size_t index) const {
    const Student& student = roster_.students()[index % 300];
    return answer(week3().sheets(student, student.id), student);
  }

  /// The class's mean, in percent, when each student hands in these files.
  double mean(const std::function<Names(std::size_t)>& files_of) const {
    HandIns hand_ins;
    for (std::size_t i = 0; i < 300; ++i) {
      HandIn& hand_in = hand_ins.by_student.emplace_back();
      for (const auto& text : files_of(i))
        hand_in.files.push_back({"sheet.md", [text](std::size_t) { return text; }});
    }
    double total = 0;
    for (const auto& student : Marker(week3(), roster_).mark_class(hand_ins).students)
      total += student.score();
    const double percent = 100 * total / 300 / week3().max_score();
    RecordProperty("mean_percent", fmt::format("{:.1f}", percent));
    return percent;
  }

 private:
  Roster roster_;
};

TEST_F(SimulatedClass, OwnPerfectSheetsEarnEverything) {
  EXPECT_EQ(mean([&](std::size_t i) { return Names{perfect(i)}; }), 100);
}

TEST_F(SimulatedClass, AClassmatesPerfectAnswersAverageUnder35Percent) {
  const double percent = mean([&](std::size_t i) {
    const Student own{.id = fmt::format("student{}", i)};
    return Names{answer(week3().sheets(own, own.id), {.id = fmt::format("student{}", i + 1)})};
  });
  EXPECT_LT(percent, 35);
  EXPECT_GT(percent, 15) << "a quarter of classmates share a case, so these were not graded";
}

TEST_F(SimulatedClass, ThePublicSolutionsAverageUnder10Percent) {
  Names solutions;
  for (const auto& lab : lab_names()) solutions.push_back(read_source("solutions/" + lab + ".md"));
  EXPECT_LT(mean([&](std::size_t) { return solutions; }), 10);
}

// Even with a lucky tick, a practice answer's claims say nothing about a pool.
TEST_F(SimulatedClass, PublicAnswersPastedIntoOwnSheetsAverageUnder10Percent) {
  const course::Lab& lab = the_course().lab("slow-store");
  const course::Sheet sheet = course::read_sheets(read_source("solutions/slow-store.md")).at(0);
  const std::string words = course::read_answers(sheet, lab.manifest).at(0).text;
  EXPECT_LT(mean([&](std::size_t i) {
              std::string sheets = week3().sheets({.id = fmt::format("student{}", i)}, "me");
              for (const auto& task : week3().tasks())
                sheets = answer_in(sheets, task.manifest.questions[0].causes[0].text, words);
              return Names{sheets};
            }),
            10);
}

TEST_F(Assign, HandsOutNoSecret) {
  ASSERT_EQ(run_cuwhy({"assign", fixture("assignment.toml"), "-o", at("handout")}).status, 0);
  const std::string page = read_all(at("handout/handout.html"));
  const std::string data = handout_data(page);
  const std::string both = data + read_all(at("handout/sheets/zoe.md"));
  EXPECT_THAT(page, HasSubstr("Friday 9 October"));
  for (const auto* personal : {"grace", "Hopper", "hopper", "example.edu", "://"})
    EXPECT_THAT(data, Not(HasSubstr(personal)));
  for (const auto* hidden :
       {"case=", "`case`", "half_warps", "split_copies", "before.", "after.", "- [x]"})
    EXPECT_THAT(both, Not(HasSubstr(hidden)));
  EXPECT_THAT(page + both, Not(HasSubstr(week3().assignment().secret)));
}

TEST_F(Assign, NeverWritesOverAnswers) {
  write_file(at("handout/sheets/ada.md"), "my answers");
  const Finished run = run_cuwhy({"assign", fixture("assignment.toml"), "-o", at("handout")});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.output, ::testing::HasSubstr("handout/sheets away"));
  EXPECT_EQ(read_all(at("handout/sheets/ada.md")), "my answers");
}

TEST_F(Assign, StartsAnAssignmentWithItsOwnSecret) {
  for (const auto* name : {"a.toml", "b.toml"})
    ASSERT_EQ(run_cuwhy({"assign", "--new", at(name)}).status, 0);
  EXPECT_NE(read_assignment(at("a.toml")).secret, read_assignment(at("b.toml")).secret);
  EXPECT_EQ(run_cuwhy({"assign", "--new", at("a.toml")}).status, 2);
  EXPECT_EQ(run_cuwhy({"assign", at("a.toml"), fixture("canvas.csv"), "-o", at("handout")}).status,
            0);
  EXPECT_EQ(list_folder(at("handout/sheets")).size(), 5U);
}

TEST_F(Assign, UsesPrivateLabsAndRecordings) {
  write_file(at("mine/quiz/lab.toml"), read_source("labs/pool-rows/lab.toml"));
  write_file(at("mine/quiz/recordings/cluster.json"),
             read_source("labs/pool-rows/recordings/h100.json"));
  write_file(at("quiz.toml"),
             "format = 1\ntitle = 'Quiz'\nsecret = '0123456789abcdef'\nlab_folders = ['mine']\n"
             "labs = [{lab = 'quiz', recording = 'cluster'}, 'slow-store']\n");
  ASSERT_EQ(
      run_cuwhy({"assign", at("quiz.toml"), fixture("roster.csv"), "-o", at("handout")}).status, 0);
  EXPECT_THAT(read_all(at("handout/sheets/ada.md")), HasSubstr("lab quiz, recording cluster"));
  EXPECT_EQ(
      grade("handout/sheets", {"-a", at("quiz.toml"), "--roster", fixture("roster.csv")}).status,
      0);
  EXPECT_EQ(result_of("ada")["score"], 0);

  remove(at("mine/quiz/recordings/cluster.json"));
  EXPECT_EQ(grade("handout/sheets", {"-a", at("quiz.toml"), "--roster", fixture("roster.csv"),
                                     "--zero", "missing", "--zero", "unreadable"})
                .status,
            1);
  EXPECT_EQ(result_of("ada")["status"], "unmeasured");
  EXPECT_TRUE(result_of("ada")["score"].is_null());
}

TEST(Assignment, NamesTheLineAndTheCause) {
  const auto refusal = [](const char* from, const char* to) {
    return error_of(
        [&] { parse_assignment(replace_all(read_all(fixture("assignment.toml")), from, to), ""); });
  };
  EXPECT_THAT(refusal("format = 1", "format = 3"), HasSubstr("reads formats 1 to 2"));
  EXPECT_THAT(refusal("5f0c1e7ab2d94c3386e1f04a9d", ""), HasSubstr("line 3, `secret`"));
  EXPECT_THAT(refusal("roster =", "rooster ="), HasSubstr("Did you mean `roster`?"));
  EXPECT_THAT(refusal("pool-faster", "pool-rows"), HasSubstr("listed twice"));
  EXPECT_THAT(refusal("due =", "échéance ="), HasSubstr("line 4"));
  EXPECT_THAT(refusal("due =", "[]"), HasSubstr("line 4"));
  EXPECT_THAT(refusal("due", join(Names(100'000, "a"), ".").c_str()),
              HasSubstr("line 4: over the limit"));
}

}  // namespace
}  // namespace cuwhy::classroom::tests
