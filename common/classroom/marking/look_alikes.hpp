#pragma once

#include "classroom/assign/coursework.hpp"
#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

/// Groups the students whose own words on a sheet are nearly the same. Claims and printed
/// scaffolds are left out, since honest students share those. A sheet with under 14 such words must
/// be the same throughout. The time grows linearly.
std::vector<LookAlikes> find_look_alikes(const ClassMarks& marks, const Coursework& work);

}  // namespace cuwhy::classroom
