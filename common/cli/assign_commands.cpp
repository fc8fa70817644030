// assign and gradescope: the commands that turn an assignment into something to upload.

#include "classroom/assign/handout.hpp"
#include "classroom/exports/exports.hpp"
#include "classroom/gradescope/gradescope.hpp"
#include "cli/commands.hpp"
#include "course/running/lab_program.hpp"
#include "exercise/judging/exercise.hpp"
#include "support/fail.hpp"

namespace cuwhy::cli {
namespace {

struct AssignRequest {
  std::string file;
  std::string roster;
  std::string output;
  std::string autograder_root;
  Names lab_folders;
  bool create = false;
  bool show_verdicts = false;
  bool json = false;
};

struct SetClass {
  explicit SetClass(const AssignRequest& request)
      : assignment(classroom::read_assignment(request.file)),
        course(assignment.course(request.lab_folders)),
        work(at_place(request.file, [&] { return classroom::Coursework(assignment, course); })) {
    if (!request.roster.empty()) assignment.roster = request.roster;
    if (assignment.roster.empty()) fail("{}: name a roster, there or after it", request.file);
    roster = classroom::read_roster(assignment.roster);
  }

  classroom::Assignment assignment;
  course::Course course;
  classroom::Coursework work;
  classroom::Roster roster;
};

int report(const AssignRequest& request, const Names& files, const std::string& words) {
  fmt::print("{}", request.json ? classroom::files_json(files) : printable(words));
  return success;
}

int create(const AssignRequest& request) {
  course::Course course = course::open_course(request.lab_folders);
  Names pools;
  for (const course::Lab* lab : course.all()) {
    if (lab->manifest.pool) pools.push_back(lab->manifest.name);
  }
  if (!create_file(request.file,
                   classroom::new_assignment(
                       classroom::safe_name(Path(request.file).stem().string()), pools)))
    fail("{} exists already, and a new secret would change every sheet", request.file);
  return report(request, {request.file},
                fmt::format("Wrote {0}. Edit it, then run `cuwhy assign {0}`.\n", request.file));
}

std::string write_starters(SetClass& set, const Path& folder, Names& files) {
  exercise::Exercises exercises(set.course);
  std::string words;
  for (const auto& lab : set.assignment.exercises) {
    const exercise::Exercise& exercise = exercises.of(lab);
    const std::string& file = files.emplace_back(folder / "exercises" / exercise.file_name());
    if (!create_file(file, exercise.handout()) && exercise::read_kernel(file) != exercise.handout())
      fail("{} is not the starter. Remove it, or choose another folder with -o", file);
    words += fmt::format("Share the exercise {}, worth {}.\n", file,
                         counted(static_cast<std::size_t>(exercise.points), "point"));
  }
  return words;
}

int assign(const AssignRequest& request) {
  if (request.create) return create(request);
  SetClass set(request);
  Names files;
  std::string words;
  if (!set.work.tasks().empty()) {
    files = classroom::write_handout(set.work, set.roster, request.output);
    words = fmt::format(
        "{} for each of {}, worth {}.\nShare {} with the class, or send each their file from {}.\n",
        counted(set.work.tasks().size(), "sheet"), counted(set.roster.students().size(), "student"),
        counted(static_cast<std::size_t>(set.work.max_score()), "point"), files[0],
        (Path(request.output) / "sheets").string());
  }
  words += write_starters(set, request.output, files);
  return report(request, files, words);
}

int gradescope(const AssignRequest& request) {
  if (!request.autograder_root.empty()) {
    classroom::run_gradescope(request.autograder_root);
    return success;
  }
  if (request.file.empty()) fail("name the assignment file");
  const SetClass set(request);
  if (set.work.tasks().empty()) fail("{} has only exercises, which need a GPU", request.file);
  if (!set.assignment.exercises.empty())
    complain("the archive grades the worksheets alone. Grade the exercises with `cuwhy grade`");
  write_file(request.output, classroom::gradescope_archive(request.file, set.work, set.roster,
                                                           request.show_verdicts));
  return report(
      request, {request.output},
      fmt::format("Wrote {}. Upload it as the autograder, and set its points to {}.\nIt holds "
                  "the secret: keep it from students. Such archives have not been tried on "
                  "the live service, so test it with one submission.\n",
                  request.output, set.work.max_score()));
}

void declare(const Command& command, AssignRequest& request, const std::string& output_help) {
  command.option("roster", request.roster, "A roster, if not the one that the assignment names")
      .option("-o,--output", request.output, output_help)
      .flag("--json", request.json, "Print JSON");
  course::declare_lab_folders(command, request.lab_folders);
}

}  // namespace

void add_assign(const Command& cuwhy) {
  const auto request = std::make_shared<AssignRequest>();
  request->output = "handout";
  const Command command = cuwhy.subcommand("assign", "Write personal worksheets for a roster");
  command.option("assignment", request->file, "The assignment file").required();
  declare(command, *request, "The folder to write");
  command.flag("--new", request->create, "Write a new assignment file, with a fresh secret");
  command.action([request] { return assign(*request); });
}

void add_gradescope(const Command& cuwhy) {
  const auto request = std::make_shared<AssignRequest>();
  request->output = "autograder.zip";
  const Command command =
      cuwhy.subcommand("gradescope", "Make a Gradescope autograder for an assignment");
  command.option("assignment", request->file, "The assignment file");
  declare(command, *request, "The archive to write");
  command
      .flag("--show-verdicts", request->show_verdicts, "Show marks at once, not after the due date")
      .option("--run", request->autograder_root, "");
  command.action([request] { return gradescope(*request); });
}

}  // namespace cuwhy::cli
