// `vet` refuses each kind of bad prediction. That it passes the good ones is in labs_test.cpp.

#include "course/authoring/vet.hpp"
#include "testing/testing.hpp"

namespace cuwhy::course::tests {

using namespace testing;

namespace {

/// The faults of a lab, after one edit to a copy of its manifest or of its second kernels'.
std::string faults_after(const std::string& vetted, const std::string& edited,
                         std::string_view from, std::string_view to) {
  const TemporaryFolder folder;
  copy(the_course().lab(edited).folder, folder.path() / edited,
       std::filesystem::copy_options::recursive);
  const std::string manifest = read_source("labs/" + edited + "/lab.toml");
  EXPECT_THAT(manifest, HasSubstr(from));
  write_file(folder.path() / edited / "lab.toml", replace_all(manifest, from, to));
  Course course({folder.path()});
  const Lab& lab = course.lab(vetted);
  return join(vet_recording(lab, lab.recording()), "\n");
}

std::string faults_after(const std::string& lab, std::string_view from, std::string_view to) {
  return faults_after(lab, lab, from, to);
}

TEST(VetPrediction, TheAnswerMustBeMeasured) {
  EXPECT_THAT(faults_after("pool-rows", "predict-rows", "[350, 450, 550]", "[350, 450, 551]"),
              HasSubstr("was not recorded at"));
  EXPECT_THAT(faults_after("slow-sync", "within = 10\n", ""), HasSubstr("needs `within`"));
  EXPECT_THAT(faults_after("pool-rows", "predict-rows", "\"1 + 3 * ceil", "\"3 * ceil"),
              HasSubstr("the working gives"));
}

TEST(VetPrediction, TheAnswerMustNotBeOnTheSheet) {
  EXPECT_THAT(faults_after("slow-store", "predict = \"overwritten.instructions\"",
                           "predict = \"computed.global_loads\""),
              HasSubstr("can be copied from the sheet"));
  EXPECT_THAT(faults_after("slow-store", "predict = \"overwritten.instructions\"",
                           "predict = \"overwritten.global_loads\""),
              HasSubstr("anyone would guess"));
}

TEST(VetPrediction, TheAnswerMustDifferBetweenStudents) {
  EXPECT_THAT(faults_after("slow-store", "size = 1536, window = 20", "size = 768, window = 20"),
              HasSubstr("each with its own answer"));
  EXPECT_THAT(faults_after("pool-download", "within = 3", "within = 12"),
              HasSubstr("of students, and the limit is"));
}

TEST(VetPrediction, AColumnMustNotNameTheCause) {
  EXPECT_THAT(faults_after("debug-build", "It is optimised as usual", "It is as usual"),
              HasSubstr("a word of the column `optimised`"));
}

}  // namespace
}  // namespace cuwhy::course::tests
