// assign and gradescope: the commands that turn an assignment into something to upload.

#include "classroom/gradescope/gradescope.hpp"
#include "classroom/workflow/assign_class.hpp"
#include "cli/commands.hpp"
#include "course/running/lab_program.hpp"
#include "support/json.hpp"

namespace cuwhy::cli {
namespace {

struct AssignOptions : classroom::AssignRequest {
  std::string autograder_root;
  bool create = false;
  bool json = false;
};

int print_assigned(const AssignOptions& options, const classroom::Assigned& assigned) {
  for (const auto& warning : assigned.warnings) complain(warning);
  fmt::print("{}", options.json ? dump_json({{"files", assigned.files}}, 2) + "\n"
                                : printable(assigned.summary));
  return success;
}

int assign(const AssignOptions& options) {
  return print_assigned(options, options.create ? classroom::start_assignment(options)
                                                : classroom::assign_class(options));
}

int gradescope(const AssignOptions& options) {
  if (!options.autograder_root.empty()) {
    classroom::run_gradescope(options.autograder_root);
    return success;
  }
  if (options.assignment.empty()) fail("name the assignment file");
  return print_assigned(options, classroom::write_autograder(options));
}

void declare(const Command& command, AssignOptions& request, const std::string& output_help) {
  command.option("roster", request.roster, "A roster, if not the one that the assignment names")
      .option("-o,--output", request.output, output_help)
      .flag("--json", request.json, "Print JSON");
  course::declare_lab_folders(command, request.lab_folders);
}

}  // namespace

void add_assign(const Command& cuwhy) {
  const auto request = std::make_shared<AssignOptions>();
  request->output = "handout";
  const Command command = cuwhy.subcommand("assign", "Write personal worksheets for a roster");
  command.option("assignment", request->assignment, "The assignment file").required();
  declare(command, *request, "The folder to write");
  command.flag("--new", request->create, "Write a new assignment file, with a fresh secret");
  command.action([request] { return assign(*request); });
}

void add_gradescope(const Command& cuwhy) {
  const auto request = std::make_shared<AssignOptions>();
  request->output = "autograder.zip";
  const Command command =
      cuwhy.subcommand("gradescope", "Make a Gradescope autograder for an assignment");
  command.option("assignment", request->assignment, "The assignment file");
  declare(command, *request, "The archive to write");
  command
      .flag("--show-verdicts", request->show_verdicts, "Show marks at once, not after the due date")
      .option("--run", request->autograder_root, "");
  command.action([request] { return gradescope(*request); });
}

}  // namespace cuwhy::cli
