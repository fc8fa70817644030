#include "cli/commands.hpp"
#include "course/authoring/vet.hpp"
#include "course/running/lab_program.hpp"
#include "report/terminal.hpp"
#include "support/json.hpp"
#include "support/process.hpp"

namespace cuwhy::cli {
namespace {

struct VetRequest {
  Names labs;
  Names lab_folders;
  std::string recording;
  std::string solutions;
  std::string samples;
  bool json = false;
};

Path probe() { return program_folder() / "cuwhy-probe"; }

Names vet_passes(const course::Manifest& lab) {
  Names command = lab.profiled_values();
  command.insert(command.begin(), {probe(), "passes"});
  const Finished run = run_program(command);
  if (run.status != success) return {std::string(trim(run.output))};
  std::int64_t most = 0;
  for (const auto& passes : parse_json(run.output))
    most = std::max(most, passes.get<std::int64_t>());
  if (most == lab.passes) return {};
  return {fmt::format("`passes` should be {}, the most that any chip needs: {}", most,
                      trim(run.output))};
}

Names faults_of(const course::Lab& lab, const VetRequest& request) try {
  const Measurement recording = lab.recording(request.recording);
  Names faults = course::vet_recording(lab, recording);
  const auto add = [&](const Names& more) {
    faults.insert(faults.end(), more.begin(), more.end());
  };
  add(course::vet_questions(lab.manifest));
  if (request.recording.empty() && exists(probe())) add(vet_passes(lab.manifest));
  // Another GPU's recording is vetted for its numbers alone, and a pool has no one solution.
  if (!request.recording.empty() || lab.manifest.pool || !faults.empty()) return faults;
  const Path root = lab.folder.parent_path().parent_path();
  const auto or_else = [&](const std::string& given, const char* usual) {
    return given.empty() ? root / usual : Path(given);
  };
  return course::vet_answers(lab, recording, or_else(request.solutions, "solutions"),
                             or_else(request.samples, "tests/answers"));
} catch (const Error& error) {
  return {error.what()};
}

int vet(const VetRequest& request) {
  course::Course course = course::open_course(request.lab_folders);
  const Style style = Style::of(stdout);
  Json results = Json::array();
  int status = success;
  for (const course::Lab* lab : request.labs.empty() ? course.all() : course.labs(request.labs)) {
    const Names faults = faults_of(*lab, request);
    if (!faults.empty()) status = marks_missed;
    results.push_back({{"name", lab->manifest.name}, {"faults", faults}});
    if (request.json) continue;
    fmt::print("{} {}\n", faults.empty() ? style.good("✓") : style.bad("✗"), lab->manifest.name);
    for (const auto& fault : faults)
      fmt::print("{}", style.paragraph(
                           fault.ends_with('.') || fault.ends_with('?') ? fault : fault + ".", 4));
  }
  if (request.json) fmt::print("{}\n", dump_json({{"labs", results}}, 2));
  if (!exists(probe())) complain("metric names and passes were not checked: that needs CUDA");
  return status;
}

}  // namespace

void add_vet(const Command& cuwhy) {
  const auto request = std::make_shared<VetRequest>();
  const Command command =
      cuwhy.subcommand("vet", "Check labs against the rules for authors. Exits 1 if one is broken");
  command.option("lab", request->labs, "The labs; all if you name none")
      .option("--recording", request->recording, "Check only that the questions hold on this one")
      .option("--solutions", request->solutions, "By default `solutions`, beside the labs' folder")
      .option("--samples", request->samples, "By default `tests/answers`, beside the labs' folder")
      .flag("--json", request->json, "Print JSON");
  course::declare_lab_folders(command, request->lab_folders);
  command.action([request] { return vet(*request); });
}

}  // namespace cuwhy::cli
