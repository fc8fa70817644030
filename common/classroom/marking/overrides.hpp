#pragma once

#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

constexpr int overrides_format = 1;

/// Gives marks as an overrides file says. Throws, naming the line, if one cannot apply.
void apply_overrides(std::string_view toml, const Roster& roster, ClassMarks& marks);

/// An overrides file with none in it, and an example. It names the assignment of `marks`.
std::string blank_overrides(const ClassMarks& marks);

}  // namespace cuwhy::classroom
