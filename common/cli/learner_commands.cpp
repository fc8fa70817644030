// list, start and hint: the commands that look after a learner's folder.

#include <algorithm>

#include "cli/commands.hpp"
#include "course/running/lab_program.hpp"
#include "learner/learner.hpp"
#include "report/table.hpp"
#include "support/json.hpp"

namespace cuwhy::cli {
namespace {

struct LearnerRequest {
  Names labs;
  std::string lab;
  std::string folder = default_answers;
  std::string recording;
  Names lab_folders;
  bool json = false;
};

void declare(const Command& command, const std::shared_ptr<LearnerRequest>& request,
             int (*run)(learner::Learner&, const LearnerRequest&)) {
  command.option("--dir", request->folder, "Your folder of worksheets and kernels")
      .flag("--json", request->json, "Print JSON");
  course::declare_lab_folders(command, request->lab_folders);
  command.action([request, run] {
    course::Course course = course::open_course(request->lab_folders);
    learner::Learner learner(course, request->folder);
    return run(learner, *request);
  });
}

Json progress_json(const learner::Step& step, const learner::Standing& standing) {
  Json json;
  json["name"] = step.lab;
  json["title"] = step.title;
  json["started"] = standing.started;
  if (!standing.error.empty()) {
    json["error"] = standing.error;
  } else if (standing.started) {
    json["score"] = standing.score;
    json["max_score"] = standing.max_score;
  }
  if (standing.verdict) json["outcome"] = exercise::outcome_name(standing.verdict->outcome);
  return json;
}

int list(learner::Learner& learner, const LearnerRequest& request) {
  Json json = {{"labs", Json::array()}, {"exercises", Json::array()}};
  Table table{{{"", "worksheet", "exercise"}}};
  Names titles{""};
  for (const auto& step : learner.steps()) {
    const learner::Standing standing = learner.standing(step);
    json[step.exercise == nullptr ? "labs" : "exercises"].push_back(progress_json(step, standing));
    if (table.rows.back()[0] != step.lab) {
      table.rows.push_back({step.lab, "", ""});
      titles.push_back("  " + step.title);
    }
    table.rows.back()[step.exercise == nullptr ? 1 : 2] = standing.summary();
  }
  if (request.json) {
    fmt::print("{}\n", dump_json(json, 2));
    return success;
  }
  const Names lines = table.aligned("  ");
  for (std::size_t i = 0; i < lines.size(); ++i) fmt::print("{}{}\n", lines[i], titles[i]);
  fmt::print(
      "\n`cuwhy run LAB` shows the numbers, and `cuwhy start LAB` writes its worksheet and "
      "exercise.\n`cuwhy watch` takes you through them all.\n");
  return success;
}

int start(learner::Learner& learner, const LearnerRequest& request) {
  auto steps = request.labs.empty() ? learner.steps() : std::vector<learner::Step>{};
  for (const auto& name : request.labs)
    std::ranges::move(learner.steps_of(name), std::back_inserter(steps));
  Json files = Json::array();
  for (const auto& step : steps) {
    const bool written = learner.start(step, request.recording);
    files.push_back({{"file", step.file.string()}, {"written", written}});
    if (!request.json) fmt::print("{} {}\n", written ? "Wrote" : "Kept your", step.file.string());
  }
  fmt::print("{}\n", request.json ? dump_json({{"files", files}}, 2)
                                  : fmt::format("Answer in any editor, then run `cuwhy check {}`.",
                                                request.folder));
  return success;
}

int hint(learner::Learner& learner, const LearnerRequest& request) {
  const auto steps = learner.steps_of(request.lab);
  const learner::Hints hints = learner.next_hint(steps[0]);
  if (request.json) {
    Json json = {{"hints", hints.shown}};
    if (!hints.about.empty())
      json.update({{"question", hints.about}, {"remaining", hints.total - hints.shown.size()}});
    fmt::print("{}\n", dump_json(json, 2));
    return success;
  }
  fmt::print("{}", hints.text(Style::of(stdout)));
  if (hints.about.empty() && steps.size() > 1)
    fmt::print("For its exercise, run `cuwhy hint {}`.\n", steps[1].name());
  return success;
}

}  // namespace

void add_list(const Command& cuwhy) {
  declare(cuwhy.subcommand("list", "List the labs, with your progress"),
          std::make_shared<LearnerRequest>(), list);
}

void add_start(const Command& cuwhy) {
  const auto request = std::make_shared<LearnerRequest>();
  declare(cuwhy.subcommand("start", "Write blank worksheets and starter kernels; never overwrites")
              .option("lab", request->labs,
                      "The labs, or LAB.md or LAB.cu for one file; all if you name none")
              .option("--recording", request->recording, "Use the recording with this name"),
          request, start);
}

void add_hint(const Command& cuwhy) {
  const auto request = std::make_shared<LearnerRequest>();
  declare(cuwhy.subcommand("hint", "Show the next hint for your first unfinished question")
              .option("lab", request->lab, "The lab, or LAB.cu for its exercise")
              .required(),
          request, hint);
}

}  // namespace cuwhy::cli
