#include "claim/quoted.hpp"

#include <algorithm>
#include <cmath>

namespace cuwhy {
namespace {

bool is_whole(double value) { return value == std::floor(value); }

// 1,234,567 may be quoted as 1.23e6.
bool same_to_three_figures(double a, double b) {
  return std::abs(a) >= 1e4 && std::abs(a - b) <= 0.005 * std::abs(a);
}

}  // namespace

std::optional<std::string> quoted_name(const Expression& claim) {
  if (claim.operation != Operation::equal && claim.operation != Operation::about)
    return std::nullopt;
  for (const std::size_t side : {0U, 1U}) {
    if (claim.operands[side].operation == Operation::name &&
        claim.operands[1 - side].operation == Operation::number)
      return claim.operands[side].text;
  }
  return std::nullopt;
}

Expression allowing_for_rounding(Expression claim, const World& world) {
  if (claim.operation != Operation::equal) return claim;
  const Quantity left = evaluate(claim.operands[0], world);
  const Quantity right = evaluate(claim.operands[1], world);
  const bool against_number =
      claim.operands[0].names().empty() || claim.operands[1].names().empty();
  const bool rounded = !is_whole(left.median) || !is_whole(right.median) ||
                       left.unit != Unit::count || same_to_three_figures(left.median, right.median);
  const bool inexact = left.varies() || right.varies() || (against_number && rounded) ||
                       !std::ranges::all_of(claim.numbers(), is_whole);
  if (inexact) claim.operation = Operation::about;
  return claim;
}

std::optional<Expression> with_printed_unit(const Expression& claim, const World& world) {
  if (!claim.is_comparison()) return std::nullopt;
  for (const std::size_t side : {0U, 1U}) {
    const Expression& bare = claim.operands[side];
    if (bare.operation != Operation::number || bare.number.unit != Unit::count ||
        bare.number.median == 0)
      continue;
    const Quantity other = evaluate(claim.operands[1 - side], world);
    if (other.unit == Unit::count || !std::isfinite(other.median)) continue;
    const std::string printed = format_number(other.median, other.unit);
    const auto unit = printed.find_first_not_of("-0123456789.,e+");
    Expression meant = claim;
    meant.operands[side] = parse_expression(bare.text + printed.substr(unit));
    return meant;
  }
  return std::nullopt;
}

}  // namespace cuwhy
