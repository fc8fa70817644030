#pragma once

#include "classroom/exports/gradebook.hpp"
#include "classroom/marking/kernel_marks.hpp"

namespace cuwhy::classroom {

/// What `cuwhy grade` was asked. An empty member is an option that was not given.
struct GradeRequest {
  Names paths;
  std::string assignment;
  std::string roster;
  std::string gradebook;
  GradebookColumns columns;
  Names labs;
  Names exercises;
  std::string recording;
  std::string earlier_marks;
  std::string verdicts;
  bool no_run = false;
  std::string overrides;
  Names zeroed;
  std::string output = "graded";
  Names lab_folders;
  bool json = false;
};

/// What to tell the instructor once the results are written.
struct Graded {
  std::string summary{};
  Names warnings{};
  std::string json{};     ///< The text of grades.json, if `json` was asked for.
  bool complete = false;  ///< Every student has a mark, and every file an owner.
};

/// Goes from a download to a folder of results.
Graded grade_class(const GradeRequest& request);

/// Runs one share of the class's kernels, and writes only their verdicts.
ClassKernels::Progress run_kernels(const GradeRequest& request, Share share);

}  // namespace cuwhy::classroom
