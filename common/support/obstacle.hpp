#pragma once

#include <cuwhy/error.hpp>

#include "support/json.hpp"

namespace cuwhy {

/// How one process tells another, or a script, why it cannot measure: {obstacle, problem, fix}.
Json obstacle_json(const Unavailable& obstacle);

/// The exception that `obstacle_json` was given.
Unavailable read_obstacle(const Json& json);

}  // namespace cuwhy
