#include "measurement/file_format.hpp"
#include "support/json.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

class Command : public ::testing::Test {
 protected:
  const TemporaryFolder temporary;
  const Path folder = temporary.path();
  const Path sheet = folder / "slow-store.md";
  const std::string solution = read_source("tests/format-1/worksheet.md");

  /// A copy of a lab, to damage.
  [[nodiscard]] Path copy_of(const char* lab) const {
    copy(the_course().lab(lab).folder, folder / lab, std::filesystem::copy_options::recursive);
    return folder / lab;
  }
};

void expect_run(const Names& arguments, int status, const std::string& words) {
  const Finished run = run_cuwhy(arguments);
  EXPECT_EQ(run.status, status) << run.output;
  EXPECT_THAT(wrap(replace_all(run.output, "`", ""), std::string::npos), HasSubstr(words));
}

TEST_F(Command, RunNamesItsSourceAndHasNoColourInAPipe) {
  const Finished run = run_cuwhy({"run", "slow-store", "--recorded", "-o", folder / "mine.json"});
  EXPECT_THAT(run.output, HasSubstr("Recorded on NVIDIA H100"));
  EXPECT_THAT(run.output, HasSubstr("16,777,216"));
  EXPECT_THAT(run.output, Not(HasSubstr("\x1b")));
  EXPECT_EQ(parse_json(read_file(folder / "mine.json", mebibyte))["source"], "recorded");
}

TEST_F(Command, RunFallsBackOnTheRecordingUnlessToldNotTo) {
  const auto hidden = [](const char* option) {
    return run_program(
        {"env", "CUDA_VISIBLE_DEVICES=", program_folder() / "cuwhy", "run", "slow-store", option},
        Errors::captured);
  };
  EXPECT_THAT(hidden("size=512").output, HasSubstr("This is a recording, because"));
  EXPECT_EQ(hidden("--live").status, 3);
}

TEST_F(Command, ARecordingNeverStandsInSilently) {
  expect_run({"run", "slow-store", "--recorded", "size=64"}, 2, "It has size = 256, 512");
  write_file(copy_of("slow-store") / "lab.cu", "// edited\n");
  expect_run({"run", "slow-store", "--recorded", "--labs", folder}, 0, "has been edited");
  expect_run({"vet", "slow-store", "--labs", folder}, 1, "the recording is stale");
}

TEST_F(Command, ASlipInALabsNameGetsASuggestion) {
  expect_run({"run", "slow-stor"}, 2, "Did you mean slow-store?");
}

TEST_F(Command, OtherSlipsGetTheCommandThatWasMeant) {
  expect_run({"chek"}, 2, "Did you mean");
  expect_run({"help"}, 0, "gradescope");
  expect_run({"help", "run"}, 0, "--sweep");
  expect_run({"check", "slow-store"}, 2, "cuwhy check answers/slow-store.md");
  expect_run({"compare", "slow-stor:computed", "slow-store:constant"}, 2,
             "Did you mean slow-store?");
}

TEST_F(Command, StartWritesABlankSheetAndKeepsAnAnsweredOne) {
  expect_run({"start", "slow-store", "--dir", folder}, 0, "Wrote");
  expect_run({"check", sheet}, 1, "Not answered yet");
  write_file(sheet, solution);
  expect_run({"start", "slow-store", "--dir", folder}, 0, "Kept your");
  expect_run({"check", sheet}, 0, "6/6");
  const Json labs = parse_json(run_cuwhy({"list", "--json", "--dir", folder}).output)["labs"];
  EXPECT_EQ(labs.size(), lab_names().size());
  EXPECT_EQ(labs[0]["name"], "slow-store");
  EXPECT_EQ(labs[0]["score"], 6);
}

TEST_F(Command, OneUnreadableFileDoesNotStopTheRest) {
  write_file(sheet, solution);
  write_file(folder / "copy-times.md", "%PDF-1.7");
  const Finished run = run_program({program_folder() / "cuwhy", "check", "--json", folder});
  const Json report = parse_json(run.output);
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(report["score"], 6);
  EXPECT_EQ(report["sheets"][0]["lab"], "slow-store");
  EXPECT_THAT(report["errors"][0].get<std::string>(), HasSubstr("copy-times.md: this is a PDF"));
}

TEST_F(Command, HintsComeOneAtATime) {
  EXPECT_THAT(run_cuwhy({"hint", "slow-store", "--dir", folder}).output, Not(HasSubstr("Hint 2")));
  expect_run({"hint", "slow-store", "--dir", folder}, 0, "Hint 2 of 3");
}

TEST_F(Command, VetNamesEachBrokenRule) {
  const Path manifest = copy_of("misaligned") / "lab.toml";
  const std::string good = read_file(manifest, mebibyte);
  const Names vet{"vet",  "misaligned",  "--labs",
                  folder, "--solutions", source_folder() / "solutions"};
  expect_run(vet, 1, "no sample answer earns full marks");
  write_file(manifest, replace_all(good, "lane + offset", "lane * 2"));
  expect_run(vet, 1, "drawn with a cost of 8, but the GPU measured 4");
  write_file(manifest, replace_all(good, "symptom = \"", "symptom = \"n < 0 and "));
  expect_run(vet, 1, "the symptom is false");
}

}  // namespace
}  // namespace cuwhy::testing
