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

/// A formula that takes algebra to find: `target` is not alone on its side of the last equation
/// that has it, or the other side uses values that further equations give.
std::optional<FormulaAttempt> rearranged_formula(const Names& spans, const std::string& target,
                                                 const Names& parameters_and_facts);

}  // namespace cuwhy::course
