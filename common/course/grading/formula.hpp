#pragma once

#include <optional>

#include "course/grading/claims.hpp"

namespace cuwhy::course {

/// A span that is offered as the formula for a value.
struct FormulaAttempt {
  std::string span;
  std::optional<Expression> formula;  ///< Of parameters and GPU facts alone.
  std::string problem;                ///< Why there is no formula.
};

/// The spans that equate `target` with something or, failing any, the last bare piece of
/// arithmetic.
std::vector<FormulaAttempt> formula_attempts(const Names& spans, const std::string& target,
                                             const ClaimReader& reader);

}  // namespace cuwhy::course
