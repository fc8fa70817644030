#include "course/grading/formula.hpp"

#include <algorithm>

#include "claim/rearrange.hpp"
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
                                 "facts, so give a formula for that value too.",
                                 *measured)};
}

std::vector<Expression> comparisons_of(const Names& spans) {
  std::vector<Expression> comparisons;
  for (const auto& span : spans) {
    if (span.find_first_of("=~") == std::string::npos) continue;
    try {
      const Expression claim = parse_expression(span);
      for (const auto* part : claim.parts()) comparisons.push_back(*part);
    } catch (const Error&) {
      continue;  // `formula_attempts` reports it.
    }
  }
  return comparisons;
}

}  // namespace

std::optional<FormulaAttempt> rearranged_formula(const Names& spans, const std::string& target,
                                                 const Names& parameters_and_facts) {
  const auto is_given = [&](const std::string& name) { return has(parameters_and_facts, name); };
  std::map<std::string, Expression> definitions;
  std::vector<std::pair<std::string, Expression>> solutions;
  for (const auto& equation : comparisons_of(spans)) {
    Names unknowns = equation.names();
    std::erase_if(unknowns, is_given);
    if (unknowns.empty()) continue;
    const auto own = std::ranges::find_if(unknowns, [&](const std::string& name) {
      return name == target || target.ends_with("." + name);
    });
    auto solved = solve_for(equation, own == unknowns.end() ? unknowns.front() : *own);
    if (!solved) continue;
    if (own == unknowns.end()) {
      definitions.try_emplace(unknowns.front(), std::move(*solved));
    } else {
      solutions.emplace_back(equation.text, std::move(*solved));
    }
  }
  std::optional<FormulaAttempt> last;
  for (auto& [span, solved] : solutions) {
    auto formula = substitute(std::move(solved), definitions);
    if (formula && !formula->names().empty() && std::ranges::all_of(formula->names(), is_given))
      last = {.span = span, .formula = std::move(formula), .problem = ""};
  }
  return last;
}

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
