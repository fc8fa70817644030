#pragma once

#include "course/labs/lanes.hpp"

namespace cuwhy::course {

/// One warp on sectors or banks, beside the count that was measured.
std::string lanes_html(const LanePattern& pattern, const Manifest& lab);

}  // namespace cuwhy::course
