#pragma once

#include "course/labs/world.hpp"
#include "report/table.hpp"

namespace cuwhy::course {

/// A row for each value and a column for each variant.
Table values_table(const Manifest& lab, const World& world);

/// A row for each measured setting, with a column for each parameter and each of `names`.
Table sweep_table(const Manifest& lab, const Measurement& measurement, const Names& names);

/// One setting's values, with bars. Each cell carries its name and meaning for the page's script.
std::string values_html(const Manifest& lab, const World& world, std::string_view caption);

}  // namespace cuwhy::course
