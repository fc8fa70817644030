#include "claim/rearrange.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cuwhy {
namespace {

constexpr int max_substitutions = 64;

Expression joined(const Expression& left, char sign, const Expression& right) {
  const auto operation = sign == '+'   ? Operation::add
                         : sign == '-' ? Operation::subtract
                         : sign == '*' ? Operation::multiply
                                       : Operation::divide;
  return {.operation = operation,
          .text = fmt::format("({}) {} ({})", left.text, sign, right.text),
          .operands = {left, right}};
}

// Undoes the outermost operation of `side` on `other`, until only the name is left.
std::optional<Expression> isolate(const Expression& side, const Expression& other,
                                  std::string_view name) {
  if (side.operation == Operation::name) return other;
  if (side.operands.size() != 2) return std::nullopt;
  const bool on_left = has(side.operands[0].names(), name);
  const Expression& inner = side.operands[on_left ? 0 : 1];
  const Expression& rest = side.operands[on_left ? 1 : 0];
  if (has(rest.names(), name)) return std::nullopt;
  switch (side.operation) {
    case Operation::add:
      return isolate(inner, joined(other, '-', rest), name);
    case Operation::multiply:
      return isolate(inner, joined(other, '/', rest), name);
    case Operation::subtract:
      return isolate(inner, on_left ? joined(other, '+', rest) : joined(rest, '-', other), name);
    case Operation::divide:
      return isolate(inner, on_left ? joined(other, '*', rest) : joined(rest, '/', other), name);
    default:
      return std::nullopt;
  }
}

bool replace_names(Expression& node, const std::map<std::string, Expression>& definitions,
                   int& allowed) {
  while (node.operation == Operation::name && definitions.contains(node.text)) {
    if (--allowed < 0) return false;
    node = definitions.at(node.text);
  }
  return std::ranges::all_of(node.operands, [&](Expression& operand) {
    return replace_names(operand, definitions, allowed);
  });
}

}  // namespace

std::optional<Expression> solve_for(const Expression& equation, std::string_view name) {
  if (equation.operation != Operation::equal && equation.operation != Operation::about)
    return std::nullopt;
  const bool on_left = has(equation.operands[0].names(), name);
  if (on_left == has(equation.operands[1].names(), name)) return std::nullopt;
  return isolate(equation.operands[on_left ? 0 : 1], equation.operands[on_left ? 1 : 0], name);
}

std::optional<Expression> substitute(Expression arithmetic,
                                     const std::map<std::string, Expression>& definitions) {
  int allowed = max_substitutions;
  if (!replace_names(arithmetic, definitions, allowed)) return std::nullopt;
  return arithmetic;
}

Expression with_whole_division(Expression arithmetic) {
  // In `ceil(n / 32)` the writer has said how to round.
  if (arithmetic.operation == Operation::ceil) return arithmetic;
  for (auto& operand : arithmetic.operands) operand = with_whole_division(std::move(operand));
  if (arithmetic.operation != Operation::divide) return arithmetic;
  return {.operation = Operation::floor, .text = arithmetic.text, .operands = {arithmetic}};
}

}  // namespace cuwhy
