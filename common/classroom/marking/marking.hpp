#pragma once

#include <mutex>
#include <unordered_map>

#include "classroom/assign/coursework.hpp"
#include "classroom/hand_ins/hand_ins.hpp"
#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

/// Grades hand-ins against the instructor's draws and recordings. From a sheet it takes only
/// the lab's name, the ticks and the answers.
class Marker {
 public:
  Marker(const Coursework& work, const Roster& roster) : work_(work), roster_(roster) {}

  /// Any thread may call this.
  [[nodiscard]] StudentMarks mark(const Student& student, const HandIn& hand_in) const;
  [[nodiscard]] ClassMarks mark_class(const HandIns& hand_ins) const;

 private:
  SheetMark mark_sheet(const Task& task, const Contents& contents, StudentMarks& marks) const;
  std::string check_label(const Task& task, const course::Sheet& sheet, StudentMarks& marks) const;
  [[nodiscard]] const Student* issued_to(const Task& task, const std::string& code) const;

  const Coursework& work_;
  const Roster& roster_;
  mutable std::once_flag listed_;
  mutable std::unordered_map<std::string, const Student*> issued_;
};

/// The practice labs that anyone handed in, in the book's order. Throws if there are none, unless
/// there is `other_work` to grade.
Names labs_handed_in(const HandIns& hand_ins, course::Course& course, bool other_work = false);

}  // namespace cuwhy::classroom
