#pragma once

#include "classroom/roster/roster.hpp"

namespace cuwhy::classroom {

/// What Canvas or Moodle put in the name of a downloaded file or folder.
struct LmsName {
  Lms lms = Lms::none;
  std::string name{};
  Names numbers{};  ///< The student's is the first, unless their name itself ends in a number.
  bool late = false;
  bool may_be_dated = false;  ///< Its numbers could as well be a date, or a date and a time.
};

/// Reads from the left and stops at the part that the student chose, so that they cannot pose
/// as someone else.
LmsName parse_lms_name(std::string_view name);

}  // namespace cuwhy::classroom
