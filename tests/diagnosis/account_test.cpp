// The account of a program's time, on made-up timelines, and of its kernels, on recorded ones.

#include <random>

#include "diagnosis/account/complete.hpp"
#include "diagnosis/account/time_account.hpp"
#include "diagnosis/views/profile_report.hpp"
#include "support/json.hpp"
#include "testing/testing.hpp"

namespace cuwhy::diagnosis::tests {

using namespace testing;

namespace {

Event timed_event(Event::Kind kind, const char* name, std::int64_t start_us,
                  std::int64_t length_us) {
  return {
      .kind = kind, .name = name, .start = 1000 * start_us, .end = 1000 * (start_us + length_us)};
}

Measurement finished(TimeAccount& account) {
  std::vector runs{new_part(part::program, "program")};
  account.finish(runs);
  return {.lab = "", .origin = {}, .points = {{.setting = {}, .runs = runs}}};
}

// Ten steps of a millisecond, after a start-up that runs a kernel of its own three times.
Measurement training_loop() {
  using enum Event::Kind;
  TimeAccount account;
  account.add(timed_event(call, "CUDA start-up", 0, 100'000));
  for (std::int64_t i = 0; i < 3; ++i)
    account.add(timed_event(kernel, "prepare", 100'000 + 20 * i, 10), 0);
  for (std::int64_t step = 0; step < 10; ++step) {
    const std::int64_t start = 101'000 + 1000 * step;
    account.add_range(timed_event(call, ("load " + std::to_string(step)).c_str(), start, 600));
    account.add(timed_event(call, "cudaMalloc", start + 550, 50));
    account.add(timed_event(copy, "memcpyHtoD", start + 600, 100));
    for (std::int64_t layer = 0; layer < 2; ++layer)
      account.add(timed_event(kernel, "layer", start + 700 + 100 * layer, 100), 1);
    account.add(timed_event(kernel, "update", start + 900, 100), 2);
    account.add(timed_event(call, "cudaMemcpy", start + 750, 250));
  }
  return finished(account);
}

TEST(TimeAccount, SplitsStartUpFromRepeatsAndGivesEachGapAReason) {
  const Measurement profile = training_loop();
  EXPECT_EQ(program_of(profile)["repeats"], 10);
  EXPECT_DOUBLE_EQ(program_of(profile)["repeat_time"], 1e-3);
  const cuwhy::Run& repeated = *repeated_part(profile);
  for (const auto& [name, microseconds] : std::map<std::string, double>{{"kernel_time", 300},
                                                                        {"transfer_time", 100},
                                                                        {"idle_allocating", 50},
                                                                        {"idle_outside", 550},
                                                                        {"upload_gaps", 550},
                                                                        {"idle_starting", 0}})
    EXPECT_NEAR(repeated[name] / repeated["count"], microseconds * 1e-6, 1e-12) << name;
}

TEST(TimeAccount, SaysWhatACopyWaitedForAndWhatIdledInARange) {
  const Measurement profile = training_loop();
  EXPECT_DOUBLE_EQ(program_of(profile)["copy_wait_time"], 10 * 250e-6);
  const auto ranges = parts_of(profile, part::range);
  ASSERT_EQ(ranges.size(), 1);
  EXPECT_EQ(ranges[0]->variant, "load");
  EXPECT_EQ((*ranges[0])["count"], 10);
  EXPECT_DOUBLE_EQ((*ranges[0])["idle_outside"], 10 * 550e-6);
}

TEST(TimeAccount, AddsUpWhateverOverlapsAndInWhateverOrderItComes) {
  std::mt19937 random(3);
  const std::array names{"cudaMalloc", "cudaLaunchKernel", "cudaMemcpy", "cudaEventRecord"};
  for (int trial = 0; trial < 20; ++trial) {
    TimeAccount account;
    account.add(timed_event(Event::Kind::call, "cuInit", 0, 1));
    account.add(timed_event(Event::Kind::call, "cudaFree", 5000, 100));
    std::set<std::int64_t> with_a_kernel;
    for (int i = 0; i < 200; ++i) {
      const Event event = timed_event(static_cast<Event::Kind>(random() % 4), names[random() % 4],
                                      static_cast<std::int64_t>(random() % 5000),
                                      static_cast<std::int64_t>(random() % 50));
      account.add(event, random() % 3);
      for (auto at = event.start; event.kind == Event::Kind::kernel && at < event.end; at += 1000)
        with_a_kernel.insert(at);
    }
    const Measurement profile = finished(account);
    double total = 0;
    double kernels = 0;
    for (const auto* stretch : parts_of(profile, part::stretch)) {
      total += (*stretch)["total_time"];
      kernels += (*stretch)["kernel_time"];
    }
    EXPECT_NEAR(total, 5100e-6, 1e-12);
    EXPECT_NEAR(kernels, 1e-6 * static_cast<double>(with_a_kernel.size()), 1e-12);
  }
}

std::string report_file(const std::string& name) {
  return source_folder() / "tests/programs/reports/recordings" / (name + ".json");
}

Json report_on(const std::string& name) {
  return parse_json(run_cuwhy({"profile", "--json", "--load", report_file(name)}).output);
}

// What the fix of each was measured to gain is in tests/programs/reports/README.md.
TEST(PublicReports, EachGetsItsCauseAndAGainWithinAFactorOfTwo) {
  for (const auto& [name, rule, gain] : std::vector<std::tuple<std::string, std::string, double>>{
           {"tiled-gemm", "shared-reloads", 5.7},
           {"tf32-off", "no-tensor-cores", 7.8},
           {"scalar-halves", "narrow-accesses", 2.7},
           {"loader-starves", "starved-gpu", 21},
           {"unfused-norm", "unfused-chain", 8.5},
           {"integer-division", "integer-division", 1.13}}) {
    const Json finding = report_on(name).at("findings").at(0);
    EXPECT_EQ(finding["rule"], rule);
    EXPECT_GT(finding["speed_up"], gain / 2) << name;
    EXPECT_LT(finding["speed_up"], gain * 2) << name;
  }
  EXPECT_EQ(report_on("refused-launch")["findings"][0]["rule"], "refused-launch");
  EXPECT_EQ(report_on("late-download")["notes"].back()["rule"], "copy-charged");
  EXPECT_EQ(report_on("loader-starves")["ranges"][0]["name"], "infer");
}

TEST(PublicReports, AKernelNearItsBoundIsToldWhyAndOfNoGain) {
  for (const auto& [name, bound] :
       std::map<std::string, std::string>{{"near-peak-read", "DRAM"},
                                          {"scalar-halves-fixed", "DRAM"},
                                          {"tf32-off-fixed", "tensor cores"}}) {
    const Json report = report_on(name);
    EXPECT_EQ(report["findings"].size(), 0) << name;
    EXPECT_EQ(report["kernels"][0]["account"]["bound"], bound);
    EXPECT_LT(report["kernels"][0]["account"]["headroom"], 1.3) << name;
  }
  const std::string text = run_cuwhy({"profile", "--load", report_file("near-peak-read")}).output;
  for (const char* part :
       {"Bound by DRAM", "Only moving fewer bytes", "█", "Roofline", "ncu --set full"})
    EXPECT_THAT(text, HasSubstr(part));
}

TEST(PublicReports, LinesComeFromWhatEachInstructionDid) {
  const Json lines = report_on("tiled-gemm")["findings"][0]["lines"];
  ASSERT_EQ(lines.size(), 1);
  EXPECT_THAT(lines[0]["text"].get<std::string>(), HasSubstr("left[y][k] * right[k][x]"));
}

TEST(PublicReports, CompareNamesWhatEachFixChanged) {
  for (const auto& [name, rule] :
       std::map<std::string, std::string>{{"tiled-gemm", "shared-reloads"},
                                          {"tf32-off", "no-tensor-cores"},
                                          {"scalar-halves", "narrow-accesses"}}) {
    const Json comparison = parse_json(
        run_cuwhy({"compare", "--json", report_file(name), report_file(name + "-fixed")}).output);
    const Json causes = comparison["program"]["causes"];
    EXPECT_EQ((causes.empty() ? comparison["kernels"][0]["causes"] : causes).at(0)["rule"], rule);
  }
}

TEST(PublicReports, AKernelThatAFindingNamesIsNotCalledHealthy) {
  const auto text_on = [](const char* name) {
    return wrap(run_cuwhy({"profile", "--load", report_file(name)}).output, std::string::npos);
  };
  EXPECT_THAT(text_on("near-peak-read"), HasSubstr("No waste was found in it"));
  for (const char* name : {"unfused-norm", "tf32-off"})
    EXPECT_FALSE(contains(text_on(name), "No waste was found in it")) << name;
}

TEST(PublicReports, CompareSaysASharedBoundOnceAndPassesOverTinyShares) {
  const std::string text =
      run_cuwhy({"compare", report_file("late-download"), report_file("late-download-fixed")})
          .output;
  EXPECT_THAT(text, HasSubstr("A and B: "));
  EXPECT_FALSE(contains(text, "dram_share"));
}

TEST(LabVariants, RemovedWorkIsTheOnlyCauseGiven) {
  const Json comparison = parse_json(
      run_cuwhy({"compare", "--json", "slow-store:computed", "slow-store:constant"}).output);
  const Json causes = comparison["kernels"][0]["causes"];
  ASSERT_EQ(causes.size(), 1);
  EXPECT_EQ(causes[0]["rule"], "work-removed");
}

TEST(Format1, AFindingShowsOnlyWhatWasMeasuredAndCostsNoMoreThanTheGpuIdled) {
  const Measurement profile =
      open_profile(read_source("tests/programs/recordings/wait-each-step.json"));
  const Rules built_in = Rules::built_in();
  const auto findings = diagnose(profile, built_in).findings;
  ASSERT_EQ(findings.size(), 2);
  const cuwhy::Run& program = program_of(profile);
  for (const auto& finding : findings) {
    EXPECT_LE(finding.cost, program["elapsed"] - program["start_up_time"] - program["busy_time"]);
    for (const auto& evidence : finding.evidence)
      EXPECT_GT(evidence.value.median, 0) << evidence.name;
  }
}

TEST(Format1, AProfileGetsTheAccountThatItsDataCanShow) {
  const Measurement profile = open_profile(read_source("tests/programs/recordings/saxpy.json"));
  const Rules built_in = Rules::built_in();
  const KernelAccount account =
      account_for(world_of(profile, *parts_of(profile, part::kernel).at(0), built_in));
  EXPECT_EQ(account.units.at(0).name, "DRAM");
  EXPECT_NE(account.bound, "latency") << "not every unit was counted";
  EXPECT_NE(repeated_part(open_profile(
                read_source("tests/programs/recordings/brief-falling-drops-mended.json"))),
            nullptr);
}

TEST(KernelNames, TellALibrarysKernelsApart) {
  std::set<std::string> names;
  const Json kernels = report_on("unfused-norm")["kernels"];
  for (const auto& kernel : kernels) names.insert(short_name(kernel["name"].get<std::string>()));
  EXPECT_EQ(names.size(), kernels.size());
  EXPECT_TRUE(names.contains("reduce_kernel<MeanOps, float>"));
  const Json products = report_on("tf32-off-fixed")["kernels"];
  EXPECT_NE(short_name(products[0]["name"].get<std::string>()),
            short_name(products[1]["name"].get<std::string>()));
  EXPECT_TRUE(is_named("Kernel2<gemm_tn_ALIGN1>", "align1"));
  EXPECT_FALSE(is_named("gemm_tn_align16", "align1"));
}

}  // namespace
}  // namespace cuwhy::diagnosis::tests
