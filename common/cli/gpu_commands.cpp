// run, record and doctor: the commands that start a CUDA program.

#include <algorithm>

#include "cli/commands.hpp"
#include "course/grading/rubric.hpp"
#include "course/running/lab_program.hpp"
#include "measurement/file_format.hpp"
#include "report/terminal.hpp"
#include "support/json.hpp"
#include "support/process.hpp"

namespace cuwhy::cli {
namespace {

struct RecordRequest {
  Names labs;
  Names lab_folders;
  std::string name;
  bool json = false;
};

// "NVIDIA H100 80GB HBM3" gives "h100", and "NVIDIA GeForce RTX 4090" gives "rtx-4090".
std::string recording_name(const std::string& gpu) {
  std::string words = lower(gpu);
  std::ranges::replace_if(words, [](char c) { return !is_word(c); }, ' ');
  Names kept;
  for (const auto word : split(words, ' ')) {
    if (has({"", "nvidia", "geforce", "tesla"}, word)) continue;
    kept.emplace_back(word);
    if (std::ranges::any_of(word, is_digit)) break;
  }
  return join(kept, "-");
}

Json record_lab(const course::Lab& lab, const std::string& name) {
  const Measurement measurement =
      course::ChildLab().measure(lab, {.live = true, .sweep = true, .details = true});
  if (!lab.made(measurement))
    fail("{}: lab.cu has been edited since it was built. Build it again first", lab.manifest.name);
  const Path file =
      lab.recording_path(name.empty() ? recording_name(measurement.origin.gpu) : name);
  write_file(file, write_measurement(measurement));
  Json result = {
      {"lab", lab.manifest.name}, {"file", file.string()}, {"settings", measurement.points.size()}};
  try {
    const course::SheetRubric settled(lab.manifest, measurement);
  } catch (const Error& error) {
    result["unsettled"] = error.what();
  }
  return result;
}

int record(const RecordRequest& request) {
  if (!std::ranges::all_of(request.name, [](char c) { return is_word(c) || c == '-'; })) {
    fail("--name may have only letters, digits, - and _");
  }
  course::Course course = course::open_course(request.lab_folders);
  const auto labs = request.labs.empty() ? course.all() : course.labs(request.labs);
  Json results = Json::array();
  int status = success;
  for (const course::Lab* lab : labs) {
    const Json result = record_lab(*lab, request.name);
    results.push_back(result);
    if (!request.json)
      fmt::print("Recorded {} in {}\n", lab->manifest.name, result["file"].get<std::string>());
    if (result.contains("unsettled")) {
      complain(result["unsettled"].get<std::string>());
      status = marks_missed;
    }
  }
  if (request.json) fmt::print("{}\n", dump_json({{"recordings", results}}, 2));
  return status;
}

Json examine() {
  Json report = {{"timelines", false}, {"counters", false}};
  const Path probe = program_folder() / "cuwhy-probe";
  const Finished run = exists(probe) ? run_program({probe}) : Finished{};
  if (!exists(probe) || run.status == course::libraries_missing) {
    const Unavailable obstacle =
        exists(probe) ? course::without_libraries() : Unavailable(Obstacle::not_built);
    report.update(
        {{"obstacle", obstacle.name()}, {"problem", obstacle.what()}, {"fix", obstacle.fix()}});
    return report;
  }
  if (run.status != success)
    fail("the GPU probe ended with status {}. {}", run.status, trim(run.output));
  // A profiler that we are running under prints lines of its own.
  for (const auto line : split(run.output, '\n')) {
    if (line.starts_with('{')) report.update(parse_json(line));
  }
  return report;
}

int doctor(bool json) {
  const Json report = examine();
  const int status = report["counters"] ? success : not_measured;
  if (json) {
    fmt::print("{}\n", dump_json(report, 2));
    return status;
  }
  const Style style = Style::of(stdout);
  const auto text = [&](const char* key) { return report.value(key, ""); };
  if (report.contains("gpu")) {
    fmt::print("{} ({}), driver for CUDA {}, built with CUDA {}\n\n", style.bold(text("gpu")),
               text("architecture"), text("driver"), text("toolkit"));
  }
  const auto line = [&](bool works, std::string_view what) {
    fmt::print("{} {}\n", works ? style.good("✓") : style.bad("✗"), what);
  };
  line(true, "Recordings, worksheets and grading");
  line(report["timelines"], "Live times and timelines");
  line(report["counters"], "Live hardware counters");
  if (report.contains("problem")) {
    fmt::print("\n{}\n{}", style.paragraph("Cause: " + text("problem") + "."),
               style.paragraph("Fix: " + text("fix")));
  }
  return status;
}

}  // namespace

std::string why_no_gpu() try {
  const Json report = examine();
  return report["timelines"] ? "" : report.value("problem", "");
} catch (const Error& error) {
  return error.what();
}

void add_run(const Command& cuwhy) {
  const auto name = std::make_shared<std::string>();
  const auto request = std::make_shared<course::RunRequest>();
  const Command command =
      cuwhy.subcommand("run", "Run a lab: live where counters can be read, else its recording");
  request->declare(command.option("lab", *name, "The lab").required());
  command.action([name, request] {
    course::Course course = course::open_course(request->lab_folders);
    course::ChildLab program;
    return course::run_and_show(course.lab(*name), *request, program);
  });
}

void add_record(const Command& cuwhy) {
  const auto request = std::make_shared<RecordRequest>();
  const Command command = cuwhy.subcommand(
      "record", "Make recordings on this GPU, and check that their questions hold");
  command.option("lab", request->labs, "The labs; all if you name none")
      .option("--name", request->name, "The recording's name; by default the GPU's")
      .flag("--json", request->json, "Print JSON");
  course::declare_lab_folders(command, request->lab_folders);
  command.action([request] { return record(*request); });
}

void add_doctor(const Command& cuwhy) {
  const auto json = std::make_shared<bool>();
  cuwhy.subcommand("doctor", "Say what this machine can measure, and how to fix what it cannot")
      .flag("--json", *json, "Print JSON")
      .action([json] { return doctor(*json); });
}

}  // namespace cuwhy::cli
