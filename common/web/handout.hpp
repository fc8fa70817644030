#pragma once

#include "support/json.hpp"

// The requests of a class's handout page. Each brings a student's "blank" file and the outline of
// its "sheets". They have no measurement, so they can say how an answer reads but not if it is
// right.
namespace cuwhy::web::handout {

/// For each sheet, the names that a claim may use.
Json describe(const Json& request);

/// The file with the request's "answers" in it, and how each answer reads from that file.
Json check(const Json& request);

/// The answers in a file that the student downloaded earlier.
Json read(const Json& request, std::string_view file);

}  // namespace cuwhy::web::handout
