#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace cuwhy {

/// Drops the backslashes that word processors put before punctuation when they export Markdown.
std::string unescaped(std::string_view markdown);

/// Undoes what editors and keyboards do to a claim: escapes, bold, look-alike signs, `x` for times.
/// Every kind of quotation mark becomes a backtick.
std::string as_meant(std::string_view typed);

/// The stretches of a paragraph that are shaped like a comparison. They need not parse.
Names comparisons_in(std::string_view prose, const std::function<bool(std::string_view)>& is_name);

}  // namespace cuwhy
