#pragma once

#include <cuwhy/measurement.hpp>
#include <string>
#include <string_view>

#include "support/files.hpp"

namespace cuwhy {

constexpr int measurement_format = 1;
constexpr std::size_t max_measurement_bytes = 16 * mebibyte;

/// JSON with one line for each run. `source`, if given, says whether it is live or recorded.
std::string write_measurement(const Measurement& measurement, std::string_view source = "");

Measurement parse_measurement(std::string_view text);

}  // namespace cuwhy
