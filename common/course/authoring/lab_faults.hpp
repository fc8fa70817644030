#pragma once

#include "course/labs/course.hpp"

namespace cuwhy::course {

struct VetOptions {
  std::string recording{};  ///< If set, only checks that the questions hold on this one.
  std::string solutions{};  ///< If empty, `solutions` beside the folder of labs.
  std::string samples{};    ///< If empty, `tests/answers` beside the folder of labs.
};

/// Every rule for authors that the lab breaks.
Names faults_of(const Lab& lab, const VetOptions& options);

}  // namespace cuwhy::course
