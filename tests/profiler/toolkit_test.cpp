#include "measurement/names.hpp"
#include "profiler/cupti/metric_set.hpp"
#include "profiler/helper/nvrtc.hpp"
#include "support/json.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

using namespace std::chrono_literals;

TEST(Metrics, EveryNameExistsOnEveryChip) {
  Names command{program_folder() / "cuwhy-probe", "passes"};
  for (const auto& entry : value_names()) command.emplace_back(entry.name);
  const Finished run = run_program(command);
  ASSERT_EQ(run.status, 0) << run.output;
  EXPECT_EQ(parse_json(run.output).size(), 7U);
}

TEST(Metrics, ANameThatAChipLacksIsAnError) {
  EXPECT_THAT(error_of([] { cupti::MetricSet("GB202", {"dram__bytes_read.sum"}); }),
              HasSubstr("asking GB202 for dram__bytes_read.sum"));
}

TEST(Doctor, TellsTheObstaclesApartAndGivesAFixForEach) {
  std::set<std::string> fixes;
  const Names obstacles{"no_driver", "old_driver", "no_gpu", "unsupported_gpu", "locked", "busy"};
  for (const auto& obstacle : obstacles) {
    const Finished run =
        run_program({"env", "LD_PRELOAD=" + (program_folder() / "libbroken-gpu.so").string(),
                     "OBSTACLE=" + obstacle, program_folder() / "cuwhy", "doctor", "--json"});
    EXPECT_EQ(run.status, 3);
    EXPECT_EQ(parse_json(run.output)["obstacle"], obstacle);
    fixes.insert(parse_json(run.output)["fix"].get<std::string>());
  }
  EXPECT_EQ(fixes.size(), obstacles.size());
}

CompiledCode unrolled(const std::string& count, std::chrono::milliseconds limit) {
  return compile_cubin(R"(extern "C" __global__ void add(volatile float* a) {
                            #pragma unroll
                            for (int i = 0; i < COUNT; ++i) *a = *a + 1;
                          })",
                       "sm_75", {"-DCOUNT=" + count}, limit);
}

TEST(Compiler, CodeGrowsWithAnUnrolledLoop) {
  EXPECT_GT(code_bytes(unrolled("200", 60s), "add"), 5 * code_bytes(unrolled("20", 60s), "add"));
}

TEST(Compiler, StopsAtItsTimeLimit) {
  EXPECT_THAT(error_of([] { unrolled("2000", 0ms); }), HasSubstr("time limit"));
}

// The endless loop's chapter says so.
TEST(Compiler, RefusesAPointerInA32BitOperand) {
  const std::string source = read_source("labs/endless-loop/narrow_pointer.txt");
  EXPECT_THAT(error_of([&] { compile_cubin(source, "sm_75", {}, 60s); }), HasSubstr("constraint"));
}

}  // namespace
}  // namespace cuwhy::testing
