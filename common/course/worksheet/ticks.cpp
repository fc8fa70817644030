#include "course/worksheet/ticks.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace cuwhy::course {
namespace {

bool is_check(std::string_view sign) {
  return has({"✓", "✔", "✅", "☑", "√", "🗸", "🗹", "👍", "v", "y", "yes", "ok"}, sign);
}

bool is_cross(std::string_view sign) {
  return has({"x", "xx", "×", "✗", "✘", "✕", "✖", "❌", "❎", "☒", "⊠", "⨯", "🗙", "х", "Х", "χ",
              "ｘ", "Ｘ"},
             sign);
}

std::string_view without_dot(std::string_view line) {
  line = trim(line);
  return line.starts_with("•") ? line.substr(std::string_view("•").size()) : line;
}

}  // namespace

std::optional<Box> read_box(std::string_view line) {
  line = without_dot(line);
  line.remove_prefix(std::min(line.find_first_not_of(" \t-*+>.)\\0123456789"), line.size()));
  for (const std::string_view sign : {"☐", "☑", "☒"}) {
    if (line.starts_with(sign)) return Box{sign != "☐", line.substr(sign.size())};
  }
  const auto close = line.find(']');
  if (!line.starts_with('[') || close > 8) return std::nullopt;
  const std::string mark =
      lower(trim(replace_all(std::string(line.substr(1, close - 1)), "\\", "")));
  const bool ticked = has({"x", "*", "+", "v", "y", "×", "✓", "✔", "✔\uFE0F", "✅", "х"}, mark);
  if (!ticked && !has({"", "-", "_"}, mark)) return std::nullopt;
  return Box{ticked, line.substr(close + 1)};
}

std::string sign_in(std::string_view margin) {
  std::string sign = lower(without_dot(margin));
  std::erase_if(sign, [](char c) {
    return is_space(c) || is_digit(c) || contains("[](){}<>\\.,:-_*+~`#|'\"", {&c, 1});
  });
  for (const auto* empty : {"☐", "□", "⬜", "○", "◦", "–", "“", "‘", "\uFE0F", "\uFE0E"})
    sign = replace_all(std::move(sign), empty, "");
  return sign;
}

bool is_tick_sign(std::string_view sign) {
  return is_check(sign) || is_cross(sign) || has({"●", "•", "■", "◉", "⬛", "█", "o", "/"}, sign);
}

Choice choose(const std::vector<Tick>& ticks) {
  const auto where = [&](const auto& test) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
      if (test(ticks[i])) found.push_back(i);
    }
    return found;
  };
  const auto marked = where([](const Tick& tick) { return !tick.is_blank(); });
  const auto boxed = where([](const Tick& tick) { return tick.in_box; });
  const auto checks = where([](const Tick& tick) { return is_check(tick.sign); });
  const auto crosses = where([](const Tick& tick) { return is_cross(tick.sign); });
  // A cross is a tick when it stands alone, and a "no" when another cause has a check.
  if (boxed.size() == 1) return {boxed, !checks.empty() && checks != boxed};
  if (checks.size() == 1 && crosses.size() + 1 == ticks.size()) return {checks};
  if (marked.size() == 1 && is_tick_sign(ticks[marked[0]].sign)) return {marked};
  const bool all_but_one = marked.size() > 2 && marked.size() + 1 == ticks.size();
  return {boxed, marked != boxed || all_but_one || (!checks.empty() && !crosses.empty())};
}

}  // namespace cuwhy::course
