#pragma once

#include "measurement/file_format.hpp"

namespace cuwhy {

/// Reads a file with `parse`, and names the file in any error.
Measurement load_measurement(const Path& file,
                             Measurement (*parse)(std::string_view) = parse_measurement);

}  // namespace cuwhy
