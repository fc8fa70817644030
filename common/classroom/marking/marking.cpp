#include "classroom/marking/marking.hpp"

#include <algorithm>
#include <set>

#include "classroom/marking/look_alikes.hpp"
#include "support/fail.hpp"
#include "support/parallel.hpp"

namespace cuwhy::classroom {
namespace {

bool is_attempted(const course::SheetGrade& grade) {
  return std::ranges::any_of(grade.questions, &course::QuestionGrade::attempted);
}

bool same_answers(const course::SheetGrade& a, const course::SheetGrade& b) {
  return std::ranges::equal(a.questions, b.questions, [](const auto& x, const auto& y) {
    return x.answer.ticked == y.answer.ticked && x.answer.text == y.answer.text;
  });
}

// An answer under a lost heading or a reworded box may be right, so a person must look.
std::string damage(const course::SheetGrade& grade) {
  for (const auto& question : grade.questions) {
    if (!question.answer.faults.empty())
      return fmt::format("{}: {}", grade.file, question.answer.faults[0]);
  }
  return "";
}

}  // namespace

const Student* Marker::issued_to(const Task& task, const std::string& code) const {
  std::call_once(listed_, [&] {
    for (const auto& each : work_.tasks()) {
      for (const auto& student : roster_.students())
        issued_[each.manifest.name + work_.draw(each, student).code()] = &student;
    }
  });
  const auto found = issued_.find(task.manifest.name + code);
  return found == issued_.end() ? nullptr : found->second;
}

// Returns why the sheet cannot be given a mark, if its label shows a reason.
std::string Marker::check_label(const Task& task, const course::Sheet& sheet,
                                StudentMarks& marks) const {
  const auto note = [&](std::string text) {
    if (!has(marks.notes, text)) marks.notes.push_back(std::move(text));
  };
  if (sheet.recording != task.manifest.recording) {
    note(fmt::format("The {} sheet names the recording `{}`. It was graded against `{}`.",
                     sheet.lab, sheet.recording, task.manifest.recording));
  }
  if (work_.assignment().secret.empty()) return "";
  const std::string code = code_in(sheet.student);
  if (code == work_.draw(task, marks.student).code()) return "";
  if (code.empty()) {
    if (task.manifest.pool)
      note(fmt::format("The {} sheet does not say whom it was issued to.", sheet.lab));
  } else if (const Student* other = issued_to(task, code)) {
    note(fmt::format("A sheet issued to {} was graded as {}'s own.", other->id, marks.student.id));
  } else if (task.manifest.pool) {
    return "this sheet was not issued by this assignment. It belongs to another, or the secret, "
           "the student's id or the lab's sweep has changed since it was handed out";
  }
  return "";
}

SheetMark Marker::mark_sheet(const Task& task, const Contents& contents,
                             StudentMarks& marks) const {
  SheetMark mark{.grade = {.lab = task.manifest.name}, .max_score = task.max_score};
  const auto hold = [&](Status status, std::string reason) {
    mark.status = status;
    mark.reason = std::move(reason);
    return std::move(mark);
  };
  const FoundSheet* chosen = nullptr;
  for (const auto& found : contents.sheets) {
    if (found.sheet.lab != task.manifest.name) continue;
    if (!task.obstacle.empty()) return hold(Status::unmeasured, task.obstacle);
    course::SheetGrade grade = task.rubrics.at(work_.draw(task, marks.student).shown())
                                   .grade(course::read_answers(found.sheet, task.manifest));
    grade.file = found.file;
    if (!is_attempted(mark.grade)) {
      mark.grade = std::move(grade);
      chosen = &found;
    } else if (is_attempted(grade) && !same_answers(grade, mark.grade)) {
      // Taking the better one would reward handing in a copy for each box.
      return hold(Status::unreadable,
                  fmt::format("{} and {} answer this sheet differently. Keep one", mark.grade.file,
                              found.file));
    }
  }
  // The answers may be in the file that could not be read, beside a blank sheet.
  if (!contents.refusals.empty() &&
      std::ranges::none_of(mark.grade.questions, &course::QuestionGrade::attempted))
    return hold(Status::unreadable, contents.refusals[0]);
  if (chosen == nullptr) return hold(Status::missing, "no sheet was handed in");
  if (auto why = check_label(task, chosen->sheet, marks); !why.empty()) {
    mark.grade.questions.clear();
    return hold(Status::unreadable, fmt::format("{}: {}", chosen->file, why));
  }
  mark.score = mark.grade.score();
  const std::string damaged = damage(mark.grade);
  return hold(damaged.empty() ? Status::graded : Status::unreadable, damaged);
}

StudentMarks Marker::mark(const Student& student, const HandIn& hand_in) const {
  const Contents contents = read_hand_in(hand_in);
  StudentMarks marks{.student = student, .late = hand_in.late};
  for (const auto& task : work_.tasks()) marks.sheets.push_back(mark_sheet(task, contents, marks));
  for (const auto& refusal : contents.refusals) {
    if (std::ranges::count(marks.sheets, refusal, &SheetMark::reason) == 0)
      marks.notes.push_back(refusal);
  }
  for (const auto& found : contents.sheets) {
    if (!work_.tasks().empty() &&
        std::ranges::count(work_.assignment().labs, found.sheet.lab, &AssignedLab::lab) == 0)
      marks.notes.push_back(
          fmt::format("{}: `{}` is not one of the labs being graded", found.file, found.sheet.lab));
  }
  return marks;
}

ClassMarks Marker::mark_class(const HandIns& hand_ins) const {
  ClassMarks marks{
      .title = work_.assignment().title, .max_score = work_.max_score(), .strays = hand_ins.strays};
  for (const auto& task : work_.tasks()) marks.labs.push_back(task.manifest.name);
  marks.students.resize(roster_.students().size());
  in_parallel(marks.students.size(), [&](std::size_t i) {
    marks.students[i] = mark(roster_.students()[i], hand_ins.by_student[i]);
  });
  marks.look_alikes = find_look_alikes(marks, work_);
  return marks;
}

Names labs_handed_in(const HandIns& hand_ins, course::Course& course, bool other_work) {
  std::set<std::string> seen;
  std::set<std::string> refusals;
  std::mutex adding;
  in_parallel(hand_ins.by_student.size(), [&](std::size_t i) {
    const Contents contents = read_hand_in(hand_ins.by_student[i]);
    const std::scoped_lock lock(adding);
    for (const auto& found : contents.sheets) seen.insert(found.sheet.lab);
    refusals.insert(contents.refusals.begin(), contents.refusals.end());
  });
  Names labs;
  bool pools = false;
  for (const course::Lab* lab : course.all()) {
    if (!seen.contains(lab->manifest.name)) continue;
    pools |= lab->manifest.pool;
    if (!lab->manifest.pool) labs.push_back(lab->manifest.name);
  }
  if (labs.empty() && pools)
    fail("these sheets belong to an assignment. Name it with --assignment");
  if (labs.empty() && !other_work) {
    fail("no file holds a worksheet of a known lab{}",
         refusals.empty() ? "" : ". " + *refusals.begin());
  }
  return labs;
}

}  // namespace cuwhy::classroom
