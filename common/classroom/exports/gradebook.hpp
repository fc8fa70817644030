#pragma once

#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

struct GradebookColumns {
  std::string grade{};     ///< Empty to find it.
  std::string feedback{};  ///< Moodle's column for comments; empty to find it.
};

struct FilledGradebook {
  std::string csv{};
  std::string column{};
  std::size_t new_marks = 0;  ///< Those that the export did not have.
  Names notes{};
};

/// What to upload: the export's rows for the students who have a mark, with it scaled to the
/// column's maximum. Other rows, and Canvas's other assignments, are left out, because an upload
/// would undo what has been entered there since. `roster` lists the students of `marks`.
FilledGradebook fill_gradebook(const Roster& exported, const GradebookColumns& columns,
                               const Roster& roster, const ClassMarks& marks);

}  // namespace cuwhy::classroom
