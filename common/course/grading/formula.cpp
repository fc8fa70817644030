#include "course/grading/formula.hpp"

#include <algorithm>

#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

bool reads_measurement(const Expression& expression) {
  return std::ranges::any_of(expression.names(), is_measured);
}

// In `target == a == b`, both `a` and `b` are offered.
std::vector<const Expression*> equated_with(const Expression& claim, const std::string& target) {
  Names equals{target};
  std::vector<const Expression*> sides;
  for (const auto* part : claim.parts()) {
    if (part->operation != Operation::equal && part->operation != Operation::about) continue;
    for (const std::size_t known : {0U, 1U}) {
      const Expression& other = part->operands[1 - known];
      if (!has(equals, part->operands[known].text) || has(equals, other.text)) continue;
      equals.push_back(other.text);
      sides.push_back(&other);
    }
  }
  return sides;
}

FormulaAttempt offer(const std::string& span, const Expression& formula) {
  const Names names = formula.names();
  const auto measured = std::ranges::find_if(names, is_measured);
  if (measured == names.end()) return {.span = span, .formula = formula, .problem = ""};
  return {.span = span,
          .formula = std::nullopt,
          .problem = fmt::format("`{}` is measured. The formula may use only parameters and GPU "
                                 "facts, so work that value out too.",
                                 *measured)};
}

}  // namespace

std::vector<FormulaAttempt> formula_attempts(const Names& spans, const std::string& target,
                                             const ClaimReader& reader) {
  std::vector<FormulaAttempt> attempts;
  std::optional<FormulaAttempt> bare;
  for (const auto& span : spans) {
    try {
      const Expression expression = reader.read(span);
      if (!expression.is_claim() && !expression.operands.empty() && !reads_measurement(expression))
        bare = offer(span, expression);
      const auto sides = equated_with(expression, target);
      for (const auto* side : sides) {
        attempts.push_back(
            offer(sides.size() == 1 ? span : fmt::format("{} == {}", target, side->text), *side));
      }
    } catch (const Error& error) {
      if (reader.is_attempt(span))
        attempts.push_back({.span = span, .formula = std::nullopt, .problem = error.what()});
    }
  }
  if (bare && std::ranges::none_of(
                  attempts, [](const auto& attempt) { return attempt.formula.has_value(); })) {
    attempts.push_back(std::move(*bare));
  }
  return attempts;
}

}  // namespace cuwhy::course
