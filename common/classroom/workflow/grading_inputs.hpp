#pragma once

#include "classroom/assign/coursework.hpp"
#include "classroom/workflow/grade_class.hpp"

namespace cuwhy::classroom {

/// Everything that a request names, read and checked against each other. Nothing is written.
struct GradingInputs {
  explicit GradingInputs(const GradeRequest& request);
  GradingInputs(const GradingInputs&) = delete;
  GradingInputs& operator=(const GradingInputs&) = delete;
  ~GradingInputs() = default;

  /// The title, key and labs that the marks will have.
  [[nodiscard]] ClassMarks outline() const;

  /// What the instructor should hear about the roster and the download.
  [[nodiscard]] Names warnings() const;

  Assignment assignment;  ///< Made up from the options or the hand-ins, if none was named.
  course::Course course;
  exercise::Exercises exercises;
  Roster exported;  ///< The gradebook; empty if none was named.
  Roster roster;
  HandIns hand_ins;
  std::optional<ClassMarks> earlier;  ///< Those of --marks.
  std::unique_ptr<Coursework> work;
  Names format_warnings;  ///< About labs whose sheets came in more than one format.
};

}  // namespace cuwhy::classroom
