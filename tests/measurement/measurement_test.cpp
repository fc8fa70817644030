#include <cmath>
#include <random>

#include "claim/evaluate.hpp"
#include "measurement/file_format.hpp"
#include "measurement/names.hpp"
#include "testing/testing.hpp"

namespace cuwhy::testing {
namespace {

TEST(Numbers, AreShownWithUnitsAndThreeDigits) {
  EXPECT_EQ(format_number(16777216), "16,777,216");
  EXPECT_EQ(format_number(109.4e-6, Unit::seconds), "109 µs");
  EXPECT_EQ(format_number(4 << 20, Unit::bytes), "4 MiB");
  EXPECT_EQ(format_number(0.625, Unit::fraction), "62.5%");
  EXPECT_EQ(format_number(3.2e12, Unit::bytes_per_second), "3,200 GB/s");
}

TEST(Numbers, AClaimReadsBackWhatATableShows) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> exponent(-8, 12);
  for (int trial = 0; trial < 2000; ++trial) {
    const double value = std::pow(10, exponent(random));
    const auto unit = static_cast<Unit>(trial % 5);
    const std::string text = format_number(std::max(value, 1e-6), unit);
    const double read = evaluate(parse_expression(text), {}).median;
    EXPECT_NEAR(read / as_shown(std::max(value, 1e-6), unit), 1, 1e-9) << text;
    EXPECT_NEAR(read / std::max(value, 1e-6), 1, 0.005) << text;
  }
}

TEST(Numbers, TheMedianIsOneOfTheSamples) {
  const Quantity summary = summarise({4, 1, 3, 2}, Unit::count);
  EXPECT_EQ(std::tuple(summary.low, summary.median, summary.high), std::tuple(1, 2, 4));
}

TEST(Names, EachIsDefinedOnce) {
  for (const auto& entry : value_names()) EXPECT_EQ(find_name(entry.name), &entry) << entry.name;
  EXPECT_THAT(error_of([] { name_entry("global_load"); }), HasSubstr("mean `global_loads`"));
}

TEST(MeasurementFile, EveryRecordingSurvivesWritingAndReading) {
  for (const course::Lab* lab : the_course().all()) {
    const Measurement recording = lab->recording();
    EXPECT_TRUE(parse_measurement(write_measurement(recording, "live")) == recording)
        << recording.lab;
  }
}

TEST(MeasurementFile, Format1OpensWhole) {
  const std::string text = read_source("tests/format-1/measurement.json");
  const Measurement stored = parse_measurement(text);
  EXPECT_EQ(stored.points.at(0)["computed"]["global_loads"], 16777216);
  EXPECT_FALSE(stored.points.at(0)["constant"].code.empty());
  EXPECT_EQ(write_measurement(stored, "recorded"), text);
}

TEST(MeasurementFile, ABadOneIsRefusedWithItsCause) {
  const std::string good = read_source("tests/format-1/measurement.json");
  const auto refusal = [](const std::string& text) {
    return error_of([&] { parse_measurement(text); });
  };
  EXPECT_THAT(refusal(good.substr(0, good.size() / 2)), HasSubstr("parse error at line"));
  EXPECT_THAT(refusal("[1, 2]"), HasSubstr("not a file from"));
  EXPECT_THAT(refusal(replace_all(good, "measurement\":1", "measurement\":99")),
              HasSubstr("Update cuwhy"));
  EXPECT_THAT(refusal(replace_all(good, "\"size\":1024", "\"size\":-1")),
              HasSubstr("whole number"));
  EXPECT_THAT(refusal(std::string(max_measurement_bytes + 1, ' ')), HasSubstr("limit of 16 MiB"));
}

}  // namespace
}  // namespace cuwhy::testing
