// From `cuwhy assign` to a filled gradebook, through each LMS's download.

#include <set>

#include "classroom/hand_ins/archive.hpp"
#include "classroom/sample_class.hpp"
#include "input/decode.hpp"

namespace cuwhy::classroom::tests {
namespace {

class Download : public ClassTest {
 protected:
  /// Assigns from an LMS's export, and answers the sheets that came out.
  void assign(const std::string& roster) {
    write_file(at("roster.csv"), read_all(fixture(roster)));
    write_file(at("week3.toml"), read_all(fixture("assignment.toml")));
    ASSERT_EQ(run_cuwhy({"assign", at("week3.toml"), "-o", at("handout")}).status, 0);
  }

  [[nodiscard]] std::string answered(const std::string& id, std::size_t right) const {
    return answer(read_all(at("handout/sheets/" + id + ".md")), {.id = id}, right);
  }

  [[nodiscard]] Finished grade_zip(const std::vector<PackedFile>& files,
                                   const std::string& gradebook) const {
    write_file(at("download.zip"), write_zip(files));
    return grade("download.zip", {"-a", at("week3.toml"), "-g", fixture(gradebook)});
  }

  /// Checks every cell. Changed ones are given by the export's row and column. Only their rows
  /// may be there, and for Canvas only who the student is and the one column.
  void expect_gradebook(
      const std::string& gradebook,
      const std::map<std::pair<std::size_t, std::size_t>, std::string>& changed) const {
    auto exported = parse_csv(read_all(fixture(gradebook)), ',');
    std::set<std::size_t> rows{0};
    for (const auto& [place, cell] : changed) {
      exported.at(place.first).cells.at(place.second) = cell;
      rows.insert(place.first);
    }
    std::vector<CsvRow> expected;
    for (const auto row : rows) {
      Names& cells = expected.emplace_back(exported[row]).cells;
      if (gradebook == "canvas.csv")
        cells = {cells[0], cells[1], cells[2], cells[3], cells[4], cells[6]};
    }
    const auto written = parse_csv(decode_text(read_all(at("out/gradebook.csv"))), ',');
    ASSERT_EQ(written.size(), expected.size());
    for (std::size_t row = 0; row < written.size(); ++row)
      EXPECT_EQ(written[row].cells, expected[row].cells);
  }
};

TEST_F(Download, Canvas) {
  assign("canvas.csv");
  const Finished run = grade_zip(
      {{"byronada_4711_990001_4711.md", answered("4711", 4)},
       {"hoppergrace_LATE_4712_990007_week3-2.zip",
        write_zip({{"work/answers.txt", answered("4712", 3)}, {"__MACOSX/._answers.txt", "\xFF"}})},
       {"oneilzoë_4713_990011_week3.md", answered("4713", 0)},
       {"turingalan_4714_990012_week3.docx", "PK\3\4"}},
      "canvas.csv");
  EXPECT_EQ(run.status, 1) << run.output;
  expect_gradebook("canvas.csv", {{{3, 6}, "12"}, {{4, 6}, "9"}, {{5, 6}, "0"}});
  EXPECT_EQ(result_of("4712")["late"], true);
  EXPECT_EQ(result_of("4714")["status"], "unreadable");
  EXPECT_EQ(result_of("4715")["status"], "missing");
}

TEST_F(Download, Moodle) {
  assign("moodle.csv");
  const Finished run = grade_zip(
      {{"Ada Byron_3101_assignsubmission_file/week3.md", answered("ada@example.edu", 4)},
       {"Grace Hopper_3102_assignsubmission_file_/sub/week3.md", answered("grace@example.edu", 3)},
       {"Zoë O'Neil_3103_assignsubmission_file_week3.md", answered("zoe@example.edu", 1)},
       {"Alan Turing_3104_assignsubmission_onlinetext/onlinetext.html", "<p>Sorry</p>"},
       {"Team Red_3105_assignsubmission_file/week3.md", answered("edsger@example.edu", 4)}},
      "moodle.csv");
  EXPECT_EQ(run.status, 1) << run.output;
  expect_gradebook(
      "moodle.csv",
      {{{1, 4}, "100"},
       {{1, 9}, "pool-instructions 3/3, pool-faster 3/3, pool-download 3/3, pool-rows 3/3"},
       {{2, 4}, "75"},
       {{2, 9}, "pool-instructions 3/3, pool-faster 3/3, pool-download 3/3, pool-rows 0/3"},
       {{3, 4}, "25"},
       {{3, 9}, "pool-instructions 3/3, pool-faster 0/3, pool-download 0/3, pool-rows 0/3"}});
  EXPECT_EQ(results()["unmatched_files"].size(), 1U);
}

TEST_F(Download, JoinsAPlainRosterToTheGradebook) {
  assign("roster.csv");
  EXPECT_EQ(grade_zip({{"submissions/hoppergrace_4712_1_a.md", answered("grace", 2)}}, "canvas.csv")
                .status,
            1);
  expect_gradebook("canvas.csv", {{{4, 6}, "6"}});
}

TEST_F(Download, SaysThatACanvasGroupHasOneMemberNamed) {
  assign("canvas.csv");
  const Finished run = grade_zip({{"teamred_4711_990001_a.md", answered("4711", 4)}}, "canvas.csv");
  EXPECT_THAT(run.output, HasSubstr("`teamred`, as a Canvas group's do"));
  expect_gradebook("canvas.csv", {{{3, 6}, "12"}});
}

TEST_F(Download, BadEntriesGoNowhereAndStopNobody) {
  assign("canvas.csv");
  const Finished run =
      grade_zip({{"../escaped.md", answered("4711", 4)},
                 {"byronada_4711_1_large.md", std::string(20 * mebibyte, ' ')},
                 {"hoppergrace_4712_2_nested.zip",
                  write_zip({{"inner.zip", write_zip({{"a.md", answered("4712", 4)}})}})},
                 {"oneilzoë_4713_3_broken.zip", "PK"},
                 {"dijkstraedsger_4715_4_a.md", answered("4715", 4)}},
                "canvas.csv");
  EXPECT_EQ(run.status, 1);
  expect_gradebook("canvas.csv", {{{7, 6}, "12"}});
  EXPECT_FALSE(exists(at("escaped.md")));
  EXPECT_EQ(results()["unmatched_files"], Json::array({"../escaped.md"}));
  EXPECT_THAT(result_of("4711").dump(), HasSubstr("limit of 256 KiB"));
  EXPECT_THAT(result_of("4712").dump(), HasSubstr("is not opened"));
  EXPECT_THAT(result_of("4713").dump(), HasSubstr("cannot use the zip archive"));
}

}  // namespace
}  // namespace cuwhy::classroom::tests
