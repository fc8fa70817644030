#pragma once

#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

/// The marks in a grades.json that was made elsewhere.
ClassMarks read_marks(const Path& file);

/// Puts the columns of `earlier` before those of `marks`, whose students are the roster's.
/// A column that both have is taken from `marks`.
void merge_marks(const ClassMarks& earlier, const Roster& roster, ClassMarks& marks);

}  // namespace cuwhy::classroom
