#pragma once

#include <optional>

#include "claim/evaluate.hpp"

namespace cuwhy {

constexpr std::size_t max_working_bytes = 10'000;

/// The one number that a piece of writing gives as its result.
struct StatedNumber {
  std::string text;        ///< The arithmetic that gave it.
  Quantity value;          ///< Its unit is `count` if none was written.
  double with_c_division;  ///< The same, if each division is rounded down.
  bool named = false;      ///< Whether it was given as `name == …` or as the answer.
};

/// Finds the result among the working. It takes the last `name == …`, following a chain of `=` to
/// its end; failing that, the last "Answer: …"; and failing that, what the working leads up to.
/// The arithmetic may use the names in `known`, and any that the writing itself defines.
/// Empty if there is no number, or the writing is over the limit.
std::optional<StatedNumber> stated_number(std::string_view writing, std::string_view name,
                                          const World& known);

}  // namespace cuwhy
