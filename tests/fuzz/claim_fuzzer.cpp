#include "claim/evaluate.hpp"
#include "fuzzer.hpp"
#include "input/decode.hpp"

void fuzz(std::string_view input) {
  using namespace cuwhy;
  const Expression expression = parse_expression(decode_text(input));
  World world;
  for (const auto& name : expression.names()) {
    const auto size = static_cast<double>(world.size());
    world[name] = summarise({size, size * size}, Unit::seconds);
  }
  if (expression.is_claim()) {
    judge(expression, world);
    describe_sides(expression, world);
  } else {
    const Quantity value = evaluate(expression, world);
    require(!format_number(value.median, value.unit).empty(), "every number can be shown");
  }
}
