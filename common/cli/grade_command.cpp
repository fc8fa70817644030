#include <algorithm>
#include <utility>

#include "classroom/exports/exports.hpp"
#include "classroom/exports/gradebook.hpp"
#include "classroom/hand_ins/lms_names.hpp"
#include "classroom/marking/earlier_marks.hpp"
#include "classroom/marking/kernel_marks.hpp"
#include "classroom/marking/marking.hpp"
#include "classroom/marking/overrides.hpp"
#include "cli/commands.hpp"
#include "course/running/lab_program.hpp"
#include "support/fail.hpp"

namespace cuwhy::cli {
namespace {

struct GradeRequest {
  Names paths;
  std::string assignment;
  std::string roster;
  std::string gradebook;
  classroom::GradebookColumns columns;
  Names labs;
  Names exercises;
  std::string recording;
  std::string earlier_marks;
  std::string verdicts;
  std::string share;
  bool no_run = false;
  std::string overrides;
  Names zeroed;
  std::string output = "graded";
  Names lab_folders;
  bool json = false;

  [[nodiscard]] Path filled_gradebook() const { return Path(output) / "gradebook.csv"; }
  [[nodiscard]] Path verdict_folder() const {
    return verdicts.empty() ? Path(output) / "verdicts" : Path(verdicts);
  }
};

void check_options(const GradeRequest& request) {
  for (const auto& status : request.zeroed) {
    if (!has({"missing", "unreadable"}, status))
      fail("--zero takes `missing` or `unreadable`, not `{}`", status);
  }
  if (!request.assignment.empty() && !(request.labs.empty() && request.recording.empty()))
    fail("the assignment chooses the labs and the recording, so leave out --lab and --recording");
  if (!request.assignment.empty() && !request.exercises.empty())
    fail("the assignment chooses the exercises, so leave out --exercise");
  if (!request.earlier_marks.empty() && !request.labs.empty())
    fail("--marks gives the worksheets' marks, so leave out --lab");
  std::error_code absent;
  if (equivalent(Path(request.earlier_marks), Path(request.output) / "grades.json", absent))
    fail("{} would be written over. Choose another folder with -o", request.earlier_marks);
  if (equivalent(Path(request.gradebook), request.filled_gradebook(), absent))
    fail("{} would be written over. Choose another folder with -o", request.gradebook);
  for (const auto& path : request.paths) {
    if (equivalent(Path(path), Path(request.output), absent))
      fail("{} holds the hand-ins. Choose another folder with -o", path);
  }
}

classroom::Roster class_list(const GradeRequest& request, const classroom::Assignment& assignment,
                             const classroom::Roster& exported) {
  const Path file = request.roster.empty() ? assignment.roster : Path(request.roster);
  if (file.empty() && request.gradebook.empty() && !request.assignment.empty())
    fail("{} names no roster. Give the one that you assigned with, as --roster",
         request.assignment);
  if (file.empty()) return exported;
  classroom::Roster roster = classroom::read_roster(file);
  if (exported.lms != classroom::Lms::none) roster.take_numbers(exported);
  return roster;
}

// Otherwise the whole class would seem to have handed nothing in.
void require_an_owner(const classroom::HandIns& hand_ins) {
  if (hand_ins.strays.empty() || std::ranges::any_of(hand_ins.by_student, [](const auto& each) {
        return !each.files.empty();
      }))
    return;
  const std::string& file = hand_ins.strays[0];
  fail("no file's name fits anyone on the roster, such as {}. {}", file,
       classroom::parse_lms_name(split(file, '/')[0]).lms == classroom::Lms::none
           ? "Each file or folder should begin with a student's id"
           : "It holds the LMS's own number for a student, so give that course's export as "
             "--gradebook");
}

// It would be uploaded with marks that have since changed.
std::string set_old_gradebook_aside(const GradeRequest& request) {
  if (!exists(request.filled_gradebook())) return "";
  const Path aside = Path(request.output) / "gradebook-outdated.csv";
  std::filesystem::rename(request.filled_gradebook(), aside);
  return fmt::format("The gradebook of an earlier run is now {}. Give --gradebook for a new one.\n",
                     aside.string());
}

void override_marks(const GradeRequest& request, const classroom::Roster& roster,
                    classroom::ClassMarks& marks) {
  Path file = request.overrides;
  if (file.empty()) {
    file = Path(request.output) / "overrides.toml";
    create_file(file, classroom::blank_overrides());
  }
  const std::string text = read_file(file, mebibyte);
  at_place(file.string(), [&] { classroom::apply_overrides(text, roster, marks); });
}

std::string summary(const classroom::ClassMarks& marks) {
  std::string text = fmt::format("{}: {}, out of {}\n", marks.title,
                                 counted(marks.students.size(), "student"), marks.max_score);
  const auto line = [&](std::size_t count, std::string_view what, const std::string& example) {
    if (count > 0)
      text +=
          fmt::format("{:>6} {}{}\n", count, what, example.empty() ? "" : ", such as " + example);
  };
  for (const auto status : {classroom::Status::graded, classroom::Status::missing,
                            classroom::Status::unreadable, classroom::Status::unmeasured}) {
    std::string example;
    for (const auto& student : marks.students) {
      for (const auto& sheet : student.sheets) {
        if (example.empty() && status != classroom::Status::graded && student.status() == status &&
            sheet.status == status)
          example = fmt::format("{} ({}): {}", student.student.id, sheet.grade.lab, sheet.reason);
      }
    }
    line(marks.count(status), classroom::status_name(status), example);
  }
  line(marks.strays.size(), "unmatched to the roster", marks.strays.empty() ? "" : marks.strays[0]);
  line(static_cast<std::size_t>(std::ranges::count_if(
           marks.students, [](const auto& student) { return !student.notes.empty(); })),
       "with a note in the report", "");
  line(marks.look_alikes.size(), "near-identical groups", "");
  return text;
}

// With no assignment: the work that the options name, or else all that was handed in.
void choose_work(const GradeRequest& request, const classroom::HandIns& hand_ins,
                 course::Course& course, exercise::Exercises& exercises,
                 classroom::Assignment& assignment) {
  Names labs = request.labs;
  assignment.exercises = request.exercises;
  if (labs.empty() && request.exercises.empty()) {
    assignment.exercises = classroom::exercises_handed_in(hand_ins, exercises);
    if (request.earlier_marks.empty())
      labs = classroom::labs_handed_in(hand_ins, course, !assignment.exercises.empty());
  }
  if (!assignment.exercises.empty()) assignment.title = "Practice work";
  for (const auto& lab : labs) {
    if (course.lab(lab).manifest.pool) fail("{} is a pool, so it needs --assignment", lab);
    if (std::ranges::count(assignment.labs, lab, &classroom::AssignedLab::lab) == 0)
      assignment.labs.push_back({lab, request.recording});
  }
}

// Another week's marks must not pass for this one's.
void take_over_sheets(const GradeRequest& request, const classroom::ClassMarks& earlier,
                      classroom::Assignment& assignment) {
  if (request.assignment.empty()) return;
  Names assigned;
  for (const auto& each : std::exchange(assignment.labs, {})) assigned.push_back(each.lab);
  Names marked = earlier.labs;
  std::erase_if(marked, [&](const Path& column) {
    return has(assignment.exercises, column.stem().string()) && column.extension() == ".cu";
  });
  if (!std::ranges::is_permutation(assigned, marked) || earlier.title != assignment.title) {
    fail("{} has the marks of `{}` ({}), and this is `{}` ({})", request.earlier_marks,
         earlier.title, join(marked), assignment.title, join(assigned));
  }
}

// With no roster, whoever has earlier marks is in the class too.
void enrol(const classroom::ClassMarks& earlier, classroom::Roster& roster,
           classroom::HandIns& hand_ins) {
  for (const auto& each : earlier.students) {
    if (!roster.with_id(each.student.id)) roster.add(each.student);
  }
  hand_ins.by_student.resize(roster.students().size());
}

int run_share(const GradeRequest& request, classroom::ClassKernels& kernels) {
  const auto [known, run, left, obstacle] =
      kernels.run(classroom::parse_share(request.share), request.no_run);
  if (request.json) {
    fmt::print("{{\"known\": {}, \"run\": {}, \"left\": {}}}\n", known, run, left);
  } else {
    fmt::print("{}: {} with a verdict already, {} run now, {} left.\n",
               counted(known + run + left, "different kernel"), known, run, left);
  }
  if (!obstacle.empty()) complain(obstacle);
  return left == 0 ? success : not_measured;
}

int grade(const GradeRequest& request) {
  check_options(request);
  classroom::Assignment assignment = request.assignment.empty()
                                         ? classroom::Assignment{.title = "Worksheets"}
                                         : classroom::read_assignment(request.assignment);
  course::Course course = assignment.course(request.lab_folders);
  const classroom::Roster exported =
      request.gradebook.empty() ? classroom::Roster{} : classroom::read_roster(request.gradebook);
  classroom::Roster roster = class_list(request, assignment, exported);
  const bool listed = !roster.students().empty();
  classroom::HandIns hand_ins = classroom::collect_hand_ins(
      {request.paths.begin(), request.paths.end()}, roster, request.output);
  require_an_owner(hand_ins);
  exercise::Exercises exercises(course);
  if (request.assignment.empty()) choose_work(request, hand_ins, course, exercises, assignment);
  std::optional<classroom::ClassMarks> earlier;
  if (!request.earlier_marks.empty()) {
    earlier = classroom::read_marks(request.earlier_marks);
    take_over_sheets(request, *earlier, assignment);
    if (!listed) enrol(*earlier, roster, hand_ins);
  }
  classroom::ClassKernels kernels(hand_ins, exercises, assignment.exercises,
                                  request.verdict_folder());
  if (!request.share.empty()) return run_share(request, kernels);
  const classroom::Coursework work(assignment, course);
  kernels.run({}, request.no_run);
  classroom::ClassMarks marks = classroom::Marker(work, roster).mark_class(hand_ins);
  kernels.add_to(marks);
  if (earlier) classroom::merge_marks(*earlier, roster, marks);
  marks.zeroed = request.zeroed;
  override_marks(request, roster, marks);

  std::string words = summary(marks);
  if (!request.gradebook.empty()) {
    const auto book = at_place(request.gradebook, [&] {
      return classroom::fill_gradebook(exported, request.columns, roster, marks);
    });
    write_file(request.filled_gradebook(), book.csv);
    for (const auto& note : book.notes) complain(note);
    words += fmt::format("Upload {}: it has {} in `{}`.\n", request.filled_gradebook().string(),
                         counted(book.filled, "new mark"), book.column);
  } else {
    words += set_old_gradebook_aside(request);
  }
  classroom::write_results(marks, request.output);
  const auto unmarked = std::ranges::count_if(
      marks.students, [&](const auto& student) { return !student.mark(marks.zeroed); });
  if (unmarked > 0) {
    words += fmt::format("No mark was given to {}. Settle them with overrides, or with --zero.\n",
                         counted(static_cast<std::size_t>(unmarked), "student"));
  }
  if (!assignment.exercises.empty() && marks.count(classroom::Status::unmeasured) > 0)
    words += "Kernels that are unmeasured will be run by the same command on a GPU.\n";
  words += fmt::format("Read {}.\n", (Path(request.output) / "report.html").string());
  fmt::print("{}", request.json ? classroom::marks_json(marks) : printable(words));
  return unmarked == 0 && marks.strays.empty() ? success : marks_missed;
}

}  // namespace

void add_grade(const Command& cuwhy) {
  const auto request = std::make_shared<GradeRequest>();
  const Command command = cuwhy.subcommand(
      "grade", "Grade a class. Exits 0 if everyone has a mark, 1 if some need you, 2 if it cannot");
  command.option("path", request->paths, "A folder of hand-ins, or a Canvas or Moodle download")
      .required()
      .option("-a,--assignment", request->assignment,
              "The assignment file; none for practice sheets")
      .option("-g,--gradebook", request->gradebook,
              "A Canvas gradebook or Moodle worksheet to fill in")
      .option("--column", request->columns.grade, "The gradebook's column for the mark")
      .option("--feedback-column", request->columns.feedback, "Moodle's column for comments")
      .option("--roster", request->roster, "A roster, if not the assignment's or the gradebook")
      .option("--overrides", request->overrides,
              "Marks given by hand; overrides.toml in the output folder")
      .option("--zero", request->zeroed, "Give no points for what is `missing`, or `unreadable`")
      .option("--lab", request->labs,
              "With no assignment: a lab to expect; otherwise all handed in")
      .option("--exercise", request->exercises, "With no assignment: an exercise to expect")
      .option("--marks", request->earlier_marks, "Take the worksheets' marks from this grades.json")
      .option("--verdicts", request->verdicts,
              "The kernels' verdicts; verdicts/ in the output folder")
      .option("--share", request->share,
              "Run only this part of the kernels, such as 2/8, and write no marks")
      .flag("--no-run", request->no_run, "Run no kernel: use the verdicts that there are")
      .option("--recording", request->recording,
              "With no assignment: the recording to grade against")
      .option("-o,--output", request->output, "The folder to write")
      .flag("--json", request->json, "Print JSON");
  course::declare_lab_folders(command, request->lab_folders);
  command.action([request] { return grade(*request); });
}

}  // namespace cuwhy::cli
