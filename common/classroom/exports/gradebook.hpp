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
  std::size_t filled = 0;
  Names notes{};
};

/// The export with the grades of the students who have a mark, scaled to the column's maximum.
/// Every other grade stays as it was. `roster` lists the students of `marks`.
FilledGradebook fill_gradebook(const Roster& exported, const GradebookColumns& columns,
                               const Roster& roster, const ClassMarks& marks);

}  // namespace cuwhy::classroom
