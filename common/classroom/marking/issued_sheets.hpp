#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "classroom/assign/coursework.hpp"
#include "classroom/hand_ins/hand_ins.hpp"

namespace cuwhy::classroom {

/// Tells from a sheet's label whom it was issued to. Any thread may ask.
class IssuedSheets {
 public:
  IssuedSheets(const Coursework& work, const Roster& roster) : work_(work), roster_(roster) {}

  /// Which of this student's ids the sheet was drawn for, if any. It is an alias when the sheets
  /// were assigned from another roster of the class.
  [[nodiscard]] std::optional<std::string> id_issued_to(const Task& task,
                                                        const course::Sheet& sheet,
                                                        const Student& student) const;

  /// The student whose code is on the sheet, or failing that those whose name is.
  [[nodiscard]] Students named_by(const course::Sheet& sheet) const;

  /// Gives each stray file to a student that both its name and its labels point to. Those who may
  /// own one of the rest are held, or get a note.
  void settle_strays(HandIns& hand_ins) const;

 private:
  [[nodiscard]] Names ids_of(const Student& student) const;
  void make_indexes() const;

  const Coursework& work_;
  const Roster& roster_;
  // Made on first use, since most classes have no such sheet.
  mutable std::once_flag indexed_;
  mutable std::unordered_map<std::string, std::size_t> by_lab_and_code_;
  mutable std::unique_ptr<NameIndex> names_;
};

}  // namespace cuwhy::classroom
