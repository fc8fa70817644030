// `cuwhy record` with no GPU: a script stands in for the lab, and replies with an existing
// recording.

#include "course/authoring/recorder.hpp"
#include "input/measurement_file.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

class Record : public ::testing::Test {
 protected:
  Record() {
    create_directories(lab);
    copy(the_course().lab("slow-store").folder, lab, std::filesystem::copy_options::recursive);
    write_file(root / "bin/slow-store", "#!/bin/sh\ncp \"$(dirname \"$0\")/reply\" \"$2\"\n");
    permissions(root / "bin/slow-store", std::filesystem::perms::owner_all);
    copy_file(program_folder() / "cuwhy", root / "bin/cuwhy");
    measured.origin.date = "2030-01-01";
  }

  Finished record(Names options) {
    write_file(root / "bin/reply", write_measurement(measured));
    options.insert(options.begin(), {root / "bin/cuwhy", "record"});
    return run_program(options, Errors::captured);
  }

  [[nodiscard]] bool is_new(const std::string& name) const {
    return load_measurement(lab / "recordings" / (name + ".json")).origin.date == "2030-01-01";
  }

  const TemporaryFolder temporary;
  const Path root = temporary.path();
  const Path lab = root / "share/cuwhy/labs/slow-store";
  Measurement measured = the_course().lab("slow-store").recording();
};

TEST_F(Record, ReplacesOnlyWhenAsked) {
  for (const auto& options : {Names{}, Names{"--name", "h100"}}) {
    const Finished run = record(options);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.output, HasSubstr("add --replace"));
    EXPECT_FALSE(is_new("h100"));
  }
  EXPECT_EQ(record({"--replace"}).status, 0);
  EXPECT_TRUE(is_new("h100"));
}

TEST_F(Record, KeepsOtherCardsOfAFamilyApart) {
  measured.origin.gpu = "NVIDIA H100 PCIe";
  EXPECT_EQ(record({"--replace"}).status, 0);
  EXPECT_TRUE(is_new("h100-pcie"));
  measured.origin.gpu = "NVIDIA H100 94GB HBM2e";
  EXPECT_THAT(record({"--replace"}).output, HasSubstr("Give a --name"));
  EXPECT_FALSE(is_new("h100"));
  EXPECT_EQ(course::recording_name("NVIDIA GeForce RTX 4070 Ti"), "rtx-4070-ti");
  EXPECT_EQ(course::recording_name("NVIDIA A100-SXM4-80GB"), "a100");
}

TEST_F(Record, AMeasurementThatSettlesNothingNeverReplacesASoundOne) {
  for (auto& point : measured.points) std::swap(point.runs[0].values, point.runs[1].values);
  EXPECT_EQ(record({"--replace"}).status, 2);
  EXPECT_FALSE(is_new("h100"));
  EXPECT_EQ(record({"--name", "mine"}).status, 1);
  EXPECT_TRUE(is_new("mine"));
}

TEST_F(Record, RefusesAnEditedLab) {
  write_file(lab / "lab.cu", "// edited\n");
  EXPECT_THAT(record({"--name", "mine"}).output, HasSubstr("Build it again"));
  EXPECT_FALSE(exists(lab / "recordings/mine.json"));
}

}  // namespace
}  // namespace cuwhy::testing
