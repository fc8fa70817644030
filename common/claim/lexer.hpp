#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "measurement/quantity.hpp"

namespace cuwhy {

struct Token {
  enum class Kind { number, name, symbol, end };
  Kind kind = Kind::end;
  std::string text{};  ///< A lower-case name, or a symbol in its plain spelling.
  Quantity number{};
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Rewrites typographic signs such as ≤ and × in the ASCII that the lexer reads.
std::string plain_signs(std::string_view text);

/// Whether a number may be followed by this word, as in `3 ms`.
bool is_unit(std::string_view word);

/// The last token is always of kind `end`.
std::vector<Token> tokenise(std::string_view text);

}  // namespace cuwhy
