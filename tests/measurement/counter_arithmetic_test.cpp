#include "measurement/names.hpp"
#include "measurement/timeline_values.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

TEST(CounterArithmetic, MetricsComeInSecondsAndFractions) {
  EXPECT_DOUBLE_EQ(name_entry("counted_time").from_metric(2500), 2.5e-6);
  EXPECT_DOUBLE_EQ(name_entry("occupancy").from_metric(62.5), 0.625);
  EXPECT_DOUBLE_EQ(name_entry("dram_bytes").from_metric(4096), 4096);
}

TEST(CounterArithmetic, SeveralKernelsGiveASumAMeanOrAnExtreme) {
  const std::vector<double> kernels{0.25, 0.75, 0.5};
  EXPECT_EQ(name_entry("instructions").over_kernels(kernels), 1.5);
  EXPECT_EQ(name_entry("occupancy").over_kernels(kernels), 0.5);
  EXPECT_EQ(name_entry("most_blocks").over_kernels(kernels), 0.75);
  EXPECT_EQ(name_entry("fewest_blocks").over_kernels(kernels), 0.25);
  EXPECT_EQ(name_entry("occupancy").over_kernels({}), 0);
}

TEST(CounterArithmetic, WorkBelongsToTheRunWhoseCallQueuedItWhateverTheGpusClockSays) {
  const auto call = [](const char* name, std::int64_t start) {
    return Traced{.event = {.name = name, .start = start, .end = start + 1}};
  };
  const Traced kernel{.event = {.kind = Event::Kind::kernel, .name = "k", .start = 0, .end = 1}};
  const std::vector records{call("reset", 5), call("first", 10),  kernel,
                            call("wait", 20), call("second", 30), kernel,
                            kernel,           call("wait", 40)};
  std::span<const Traced> rest = records;
  EXPECT_EQ(timeline_values(take_run(rest, {10, 15})).at("kernels"), 1);
  const auto second = take_run(rest, {29, 35});
  EXPECT_EQ(second.front().event.name, "second");
  EXPECT_EQ(second.size(), 3);
}

}  // namespace
}  // namespace cuwhy::testing
