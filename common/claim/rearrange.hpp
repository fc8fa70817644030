#pragma once

#include <map>
#include <optional>

#include "claim/expression.hpp"

namespace cuwhy {

/// What `name` equals, if the equation reads it once, and only through `+`, `-`, `*` and `/`.
std::optional<Expression> solve_for(const Expression& equation, std::string_view name);

/// The arithmetic with each defined name replaced by its definition, which may use the others.
/// Empty if the definitions go round in a circle.
std::optional<Expression> substitute(Expression arithmetic,
                                     const std::map<std::string, Expression>& definitions);

/// The arithmetic as C reads it on integers, where `(n + 31) / 32` is rounded down.
Expression with_whole_division(Expression arithmetic);

}  // namespace cuwhy
