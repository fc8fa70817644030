#pragma once

#include <string>
#include <string_view>

#include "course/worksheet/worksheet.hpp"

// A reader's notes: whatever they wrote in a worksheet that is not an answer.
namespace cuwhy::web {

/// The worksheet with the notes above it as comments, which grading skips.
std::string with_notes(std::string_view notes, std::string_view worksheet);

/// The lines of a sheet from `read_sheet` that would be lost if only its answers were kept.
/// `rewritten` is the worksheet that those answers alone give.
std::string find_notes(const course::Sheet& sheet, const course::Manifest& lab,
                       std::string_view rewritten);

}  // namespace cuwhy::web
