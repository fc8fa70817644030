#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace cuwhy::classroom {

/// What `cuwhy assign` or `cuwhy gradescope` was asked.
struct AssignRequest {
  std::string assignment;
  std::string roster;  ///< Empty for the assignment's own.
  std::string output;
  Names lab_folders;
  bool show_verdicts = false;
};

/// What was written, and what to tell the instructor.
struct Assigned {
  Names files{};
  std::string summary{};
  Names warnings{};
};

/// Writes an assignment file with every pool and a fresh secret.
Assigned start_assignment(const AssignRequest& request);

/// Writes the handout page, the sheets and the exercises' starters, all or none.
Assigned assign_class(const AssignRequest& request);

Assigned write_autograder(const AssignRequest& request);

}  // namespace cuwhy::classroom
