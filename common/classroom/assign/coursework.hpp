#pragma once

#include <deque>

#include "classroom/assign/assignment.hpp"
#include "classroom/assign/draw.hpp"
#include "classroom/roster/roster.hpp"
#include "course/grading/rubric.hpp"
#include "course/labs/course.hpp"

namespace cuwhy::classroom {

/// One assigned lab, with a rubric for each setting that a student may draw.
struct Task {
  Task(const course::Lab& assigned, std::string_view recording, int format);

  const course::Lab* lab;
  course::Manifest manifest;  ///< The lab's, with the assignment's recording and format.
  Measurement measurement;
  std::map<Setting, course::SheetRubric> rubrics;
  std::string obstacle;  ///< Why it cannot be graded; empty if it can.
  int max_score = 0;
};

/// An assignment, ready to hand out and to grade.
class Coursework {
 public:
  Coursework(Assignment assignment, course::Course& course);

  [[nodiscard]] const Assignment& assignment() const { return assignment_; }
  [[nodiscard]] const std::deque<Task>& tasks() const { return tasks_; }
  [[nodiscard]] int max_score() const;

  /// Throws unless every task can be graded at every draw.
  void require_measured() const;

  [[nodiscard]] Draw draw(const Task& task, const Student& student) const {
    return {task.manifest, assignment_.secret, student.id};
  }

  /// All of a student's blank sheets, as one file. Their labels carry `label` and the draw's code.
  [[nodiscard]] std::string sheets(const Student& student, std::string_view label) const;

 private:
  Assignment assignment_;
  std::deque<Task> tasks_;
};

/// The `student ada/de639896` of a personal sheet. Either part may be missing.
struct StudentLabel {
  explicit StudentLabel(std::string_view label);

  std::string name;
  std::string code;  ///< Of the draw.
};

}  // namespace cuwhy::classroom
