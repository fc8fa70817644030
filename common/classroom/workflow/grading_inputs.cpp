#include "classroom/workflow/grading_inputs.hpp"

#include <algorithm>
#include <utility>

#include "classroom/hand_ins/lms_names.hpp"
#include "classroom/marking/earlier_marks.hpp"
#include "classroom/marking/marking.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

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
  if (equivalent(Path(request.gradebook), Path(request.output) / "gradebook.csv", absent))
    fail("{} would be written over. Choose another folder with -o", request.gradebook);
  for (const auto& path : request.paths) {
    if (equivalent(Path(path), Path(request.output), absent))
      fail("{} holds the hand-ins. Choose another folder with -o", path);
  }
}

Roster class_list(const GradeRequest& request, const Assignment& assignment,
                  const Roster& exported) {
  const Path file = request.roster.empty() ? assignment.roster : Path(request.roster);
  if (file.empty() && request.gradebook.empty() && !request.assignment.empty())
    fail("{} names no roster. Give the one that you assigned with, as --roster",
         request.assignment);
  if (file.empty()) return exported;
  Roster roster = read_roster(file);
  if (exported.lms != Lms::none) roster.take_numbers(exported);
  return roster;
}

// Otherwise the whole class would seem to have handed nothing in.
void require_an_owner(const GradeRequest& request, const HandIns& hand_ins) {
  if (hand_ins.strays.empty() ||
      std::ranges::any_of(hand_ins.by_student,
                          [](const HandIn& each) { return !each.files.empty(); }) ||
      std::ranges::any_of(hand_ins.strays, [](auto& stray) { return !stray.fits.empty(); }))
    return;
  const std::string& file = hand_ins.strays[0].file.path;
  const LmsName named = parse_lms_name(split(file, '/')[0]);
  std::string advice = "Each file or folder should begin with a student's id";
  if (named.lms != Lms::none && !named.may_be_dated) {
    advice = request.gradebook.empty()
                 ? "It holds the LMS's own number for a student, so give that course's export as "
                   "--gradebook"
                 : fmt::format(
                       "{} has nobody of that name and number who is also on the roster. Export "
                       "it from the same {}, and check that both list an id or address for each "
                       "student",
                       request.gradebook, named.lms == Lms::moodle ? "assignment" : "course");
  }
  fail("no file's name fits anyone on the roster, such as {}. {}", file, advice);
}

// With no assignment: the work that the options name, or else all that was handed in.
// Returns warnings.
Names choose_work(const GradeRequest& request, const HandIns& hand_ins, course::Course& course,
                  exercise::Exercises& exercises, Assignment& assignment) {
  Names labs = request.labs;
  const SheetCensus census(hand_ins);
  assignment.exercises = request.exercises;
  if (labs.empty() && request.exercises.empty()) {
    assignment.exercises = exercises_handed_in(hand_ins, exercises);
    if (request.earlier_marks.empty())
      labs = labs_handed_in(census, course, !assignment.exercises.empty());
  }
  if (!assignment.exercises.empty()) assignment.title = practice_work_title;
  Names warnings;
  for (const auto& lab : labs) {
    if (course.lab(lab).manifest.pool) fail("{} is a pool, so it needs --assignment", lab);
    if (std::ranges::count(assignment.labs, lab, &AssignedLab::lab) > 0) continue;
    AssignedLab& assigned = assignment.labs.emplace_back(AssignedLab{lab, request.recording});
    const auto formats = census.formats.find(lab);
    if (formats == census.formats.end()) continue;
    // A class has one maximum, and nobody may lose marks for a question that their sheet lacks.
    assigned.format = *formats->second.begin();
    if (formats->second.size() > 1) {
      warnings.push_back(fmt::format(
          "some {} sheets are of format 1, which has no prediction, so that question was marked "
          "for nobody",
          lab));
    }
  }
  return warnings;
}

// Another week's marks must not pass for this one's.
void take_over_sheets(const GradeRequest& request, const ClassMarks& earlier,
                      Assignment& assignment) {
  if (request.assignment.empty()) return;
  Names assigned;
  for (const auto& each : std::exchange(assignment.labs, {})) assigned.push_back(each.lab);
  Names marked = earlier.labs;
  std::erase_if(marked, [&](const Path& column) {
    return has(assignment.exercises, column.stem().string()) && column.extension() == ".cu";
  });
  if (earlier.title == assignment.title && !earlier.key.empty() && earlier.key != assignment.key())
    fail("{} has the marks of an assignment with another secret", request.earlier_marks);
  if (!std::ranges::is_permutation(assigned, marked) || earlier.title != assignment.title) {
    fail("{} has the marks of `{}` ({}), and this is `{}` ({})", request.earlier_marks,
         earlier.title, join(marked), assignment.title, join(assigned));
  }
}

// With no roster, whoever has earlier marks is in the class too.
void enrol(const ClassMarks& earlier, Roster& roster, HandIns& hand_ins) {
  for (const auto& each : earlier.students) {
    if (!roster.with_id(each.student.id)) roster.add(each.student);
  }
  hand_ins.by_student.resize(roster.students().size());
}

Assignment assignment_of(const GradeRequest& request) {
  check_options(request);
  return request.assignment.empty() ? Assignment{.title = practice_sheets_title}
                                    : read_assignment(request.assignment);
}

}  // namespace

GradingInputs::GradingInputs(const GradeRequest& request)
    : assignment(assignment_of(request)),
      course(assignment.course(request.lab_folders)),
      exercises(course),
      exported(request.gradebook.empty() ? Roster{} : read_roster(request.gradebook)),
      roster(class_list(request, assignment, exported)) {
  const bool listed = !roster.students().empty();
  hand_ins = collect_hand_ins({request.paths.begin(), request.paths.end()}, roster, request.output);
  if (request.assignment.empty()) {
    require_an_owner(request, hand_ins);
    format_warnings = choose_work(request, hand_ins, course, exercises, assignment);
  }
  if (!request.earlier_marks.empty()) {
    earlier = read_marks(request.earlier_marks);
    take_over_sheets(request, *earlier, assignment);
    if (!listed) enrol(*earlier, roster, hand_ins);
  }
  work = std::make_unique<Coursework>(assignment, course);
  IssuedSheets(*work, roster).settle_strays(hand_ins);
  require_an_owner(request, hand_ins);
}

ClassMarks GradingInputs::outline() const {
  ClassMarks marks{.title = assignment.title, .key = assignment.key()};
  if (earlier) marks.labs = earlier->labs;
  for (const auto& assigned : assignment.labs) marks.labs.push_back(assigned.lab);
  for (const auto& lab : assignment.exercises) marks.labs.push_back(lab + ".cu");
  return marks;
}

Names GradingInputs::warnings() const {
  Names all = roster.notes;
  all.insert(all.end(), format_warnings.begin(), format_warnings.end());
  if (exported.notes != roster.notes)
    all.insert(all.end(), exported.notes.begin(), exported.notes.end());
  for (std::size_t i = 0; i < hand_ins.by_student.size(); ++i) {
    if (!hand_ins.by_student[i].group.empty())
      all.push_back(group_note(roster.students()[i], hand_ins.by_student[i]));
  }
  return all;
}

}  // namespace cuwhy::classroom
