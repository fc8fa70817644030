#pragma once

#include <cuwhy/measurement.hpp>
#include <string_view>
#include <vector>

#include "course/worksheet/worksheet.hpp"

// Reads the files that a reader loads into a page. A file of the wrong kind is an Error that says
// what the file is, and where in the book it goes.
namespace cuwhy::web {

/// Every worksheet in the file. At least one is of `lab`.
std::vector<course::Sheet> uploaded_sheets(std::string_view text, std::string_view lab);

Measurement uploaded_measurement(std::string_view text, std::string_view lab);
Measurement uploaded_profile(std::string_view text);

}  // namespace cuwhy::web
