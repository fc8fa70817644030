#pragma once

#include "course/labs/manifest.hpp"
#include "report/terminal.hpp"

namespace cuwhy::course {

/// Bars and ratios for one setting, or a table for each value of a sweep.
std::string measurement_text(const Manifest& lab, const Measurement& measurement, bool live,
                             const Style& style);

/// Counts per machine instruction, timelines and blocks per SM, where the point has them.
std::string details_text(const Point& point, const Style& style);

}  // namespace cuwhy::course
