#pragma once

#include <fmt/format.h>

#include "classroom/exports/shown_numbers.hpp"

// What the two halves of the class report share: the overview, and the students' answers.
namespace cuwhy::classroom::report {

inline std::string tag(std::string_view tone, std::string_view text) {
  return fmt::format(R"(<span class="tag {}">{}</span>)", tone, text);
}

inline std::string tag(Status status) { return tag(status_name(status), status_name(status)); }

/// A fold for each student, with all their sheets.
std::string students(const ClassMarks& marks, const ShownNumbers& shown);

/// A template for each table, list of causes or kernel, which the page copies beside the answers.
std::string templates(const ShownNumbers& shown);

/// What embedded/overriding.js needs to write an overrides file, as JSON.
std::string overrides_data(const ClassMarks& marks);

}  // namespace cuwhy::classroom::report
