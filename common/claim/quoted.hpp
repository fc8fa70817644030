#pragma once

#include <optional>

#include "claim/evaluate.hpp"

namespace cuwhy {

/// The name in a claim such as `a.loads == 512`, which does no more than quote one number.
std::optional<std::string> quoted_name(const Expression& claim);

/// The claim as someone who read its numbers from a table would mean it. Tables round, so `==`
/// becomes `~=` unless it is between exact counts.
Expression allowing_for_rounding(Expression claim, const World& world);

/// If the claim compares a time, size, rate or share with a number that has no unit, the claim with
/// the unit that a table would print there: `a.time == 35.7` becomes `a.time == 35.7 µs`.
std::optional<Expression> with_printed_unit(const Expression& claim, const World& world);

}  // namespace cuwhy
