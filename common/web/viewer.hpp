#pragma once

#include "support/json.hpp"

namespace cuwhy::web {

/// The requests of the book's viewer, whose shapes book/scripts/viewer.js gives. It holds up to two
/// profiles, by `slot`.
Json view_profile(const Json& request, std::string_view file);
Json close_profile(const Json& request);
Json export_perfetto(const Json& request);

/// The built-in rules and the names that they may read, for the book's reference.
Json describe_rules();

}  // namespace cuwhy::web
