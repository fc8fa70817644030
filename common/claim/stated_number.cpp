#include "claim/stated_number.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "claim/lexer.hpp"
#include "claim/prose.hpp"
#include "claim/rearrange.hpp"
#include "support/fail.hpp"

namespace cuwhy {
namespace {

// The writing is first cut into these.
struct Item {
  enum class Kind { number, word, unit, sign, open, close, comma, equals, colon, stop };
  Kind kind;
  std::string text;
};

using ItemKind = Item::Kind;

constexpr std::size_t max_items_in_arithmetic = 120;
constexpr std::size_t max_statements = 200;

std::string unit_meant_by(const std::string& word) {
  static const std::map<std::string, std::string> spelled{
      {"microseconds", "us"}, {"usec", "us"},   {"milliseconds", "ms"}, {"msec", "ms"},
      {"nanoseconds", "ns"},  {"seconds", "s"}, {"sec", "s"},           {"byte", "b"}};
  if (const auto found = spelled.find(word); found != spelled.end()) return found->second;
  return is_unit(word) ? word : "";
}

std::size_t number_end(std::string_view text, std::size_t at) {
  const auto digits_at = [&](std::size_t from) {
    from = std::min(from, text.size());
    return std::min(text.find_first_not_of("0123456789", from), text.size()) - from;
  };
  const auto next_is = [&](std::string_view any) {
    return at < text.size() && contains(any, text.substr(at, 1));
  };
  const bool may_group = digits_at(at) <= 3;
  at += digits_at(at);
  while (may_group && next_is(", '_") && digits_at(at + 1) == 3) at += 4;
  // A comma is a decimal one only where it cannot part a list: `5,2 ms`.
  const auto after = std::min(text.find_first_not_of(' ', at + 1 + digits_at(at + 1)), text.size());
  const bool decimal_comma = next_is(",") && after < text.size() && is_letter(text[after]);
  if ((next_is(".") || decimal_comma) && digits_at(at + 1) > 0) at += 1 + digits_at(at + 1);
  while (next_is(".") && digits_at(at + 1) == 3) at += 4;
  if (!next_is("e")) return at;
  const std::size_t exponent =
      at + (text.substr(at + 1).starts_with('-') || text.substr(at + 1).starts_with('+') ? 2 : 1);
  return digits_at(exponent) > 0 ? exponent + digits_at(exponent) : at;
}

// Rewrites the continental 5,2 and 1.234.567.
std::string plain_number(std::string number) {
  if (std::ranges::count(number, '.') > 1) std::erase(number, '.');
  const auto comma = number.rfind(',');
  if (comma != std::string::npos &&
      number.find_first_not_of("0123456789", comma + 1) == std::string::npos &&
      (number.size() - comma != 4 ||
       comma > 3 + 4 * static_cast<std::size_t>(std::ranges::count(number, ',') - 1)))
    number[comma] = '.';
  return number;
}

std::size_t name_end(std::string_view text, std::size_t at) {
  while (at < text.size() && (is_word(text[at]) ||
                              (text[at] == '.' && at + 1 < text.size() && is_letter(text[at + 1]))))
    ++at;
  return at;
}

ItemKind kind_of_sign(char c) {
  if (contains("+-*/^%", {&c, 1})) return ItemKind::sign;
  if (c == '(' || c == '[') return ItemKind::open;
  if (c == ')' || c == ']') return ItemKind::close;
  if (c == ',') return ItemKind::comma;
  if (c == ':') return ItemKind::colon;
  return c == '=' || c == '~' ? ItemKind::equals : ItemKind::stop;
}

bool ends_operand(const Item& item) {
  return item.kind == ItemKind::number || item.kind == ItemKind::close ||
         item.kind == ItemKind::word || item.kind == ItemKind::unit;
}

void add_word(std::string word, std::vector<Item>& items) {
  static const std::map<std::string, std::string> multiples{
      {"k", "1e3"}, {"thousand", "1e3"}, {"million", "1e6"}};
  const bool after_number = !items.empty() && items.back().kind == ItemKind::number;
  if (const auto multiple = multiples.find(word); after_number && multiple != multiples.end()) {
    items.push_back({ItemKind::sign, "*"});
    items.push_back({ItemKind::number, multiple->second});
  } else if (auto unit = unit_meant_by(word);
             !unit.empty() && !items.empty() && ends_operand(items.back()) &&
             (items.back().kind != ItemKind::word || unit.size() > 1)) {
    if (items.back().kind != ItemKind::unit) items.push_back({ItemKind::unit, std::move(unit)});
  } else if (word.starts_with("__")) {
    items.push_back({ItemKind::stop, "_"});
  } else if (!has({"about", "approx", "approximately", "roughly", "around", "exactly"}, word)) {
    items.push_back({ItemKind::word, std::move(word)});
  }
}

// A backtick or a line's end closes the arithmetic before it, unless that is plainly carried on.
bool is_break(std::string_view rest, const std::vector<Item>& items) {
  if (items.empty() || rest.starts_with("\n\n")) return true;
  if (!ends_operand(items.back())) return false;
  const bool line_end = rest[0] == '\n';
  rest.remove_prefix(std::min(rest.find_first_not_of("` \n"), rest.size()));
  if (rest.starts_with('=') || rest.starts_with('~')) return false;
  if (line_end) return true;
  const std::string word(rest.substr(0, name_end(rest, 0)));
  return !rest.starts_with('*') && !rest.starts_with(':') && unit_meant_by(word).empty() &&
         items.back().kind != ItemKind::word;
}

std::vector<Item> items_of(std::string_view writing) {
  static constexpr auto spellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"**", "^"},
                                                                    {"⌈", "ceil("},
                                                                    {"⌉", ")"},
                                                                    {"⌊", "floor("},
                                                                    {"⌋", ")"},
                                                                    {"\u202F", " "},
                                                                    {"\u2009", " "},
                                                                    {"{,}", ","},
                                                                    {"sizeof(float)", "4"},
                                                                    {"sizeof(int)", "4"},
                                                                    {"sizeof(double)", "8"}});
  std::string plain = lower(as_meant(writing));
  for (const auto& [from, to] : spellings) plain = replace_all(std::move(plain), from, to);
  const std::string_view text = plain;
  std::vector<Item> items;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const char c = text[at];
    end = is_digit(c) ? number_end(text, at) : std::max(name_end(text, at), at + 1);
    if (c == '.') end = at + 1;
    if (is_digit(c)) {
      items.push_back({ItemKind::number, plain_number(std::string(text.substr(at, end - at)))});
    } else if (is_word(c)) {
      add_word(std::string(text.substr(at, end - at)), items);
    } else if (c == '`' || c == '\n') {
      if (is_break(text.substr(at), items)) items.push_back({ItemKind::stop, {c}});
    } else if (!is_space(c)) {
      const auto next = std::min(text.find_first_not_of(' ', end), text.size() - 1);
      const bool percent = c == '%' && !is_digit(text[next]) && text[next] != '(';
      const ItemKind kind = percent ? ItemKind::unit : kind_of_sign(c);
      if (c == '(' && at > 0 && (is_digit(text[at - 1]) || text[at - 1] == ')'))
        items.push_back({ItemKind::sign, "*"});
      if (kind != ItemKind::equals || items.empty() || items.back().kind != kind)
        items.push_back({kind, {c == '[' ? '(' : c == ']' ? ')' : c}});
    }
  }
  items.push_back({ItemKind::stop, "\n"});
  return items;
}

class NumberFinder {
 public:
  NumberFinder(std::string_view writing, std::string_view name, World known)
      : items_(items_of(writing)), name_(name), known_(std::move(known)), whole_(known_) {
    for (const auto& entry : known_) fixed_.push_back(entry.first);
  }

  std::optional<StatedNumber> run() {
    read_statements();
    // A name may be defined after it is used: `w * 15, where w = 63`.
    if (rank_ < Rank::answer && known_.size() > fixed_.size()) {
      best_.reset();
      opened_with_it_ = false;
      read_statements();
    }
    if (best_) best_->named = rank_ >= Rank::answer;
    return best_;
  }

 private:
  void read_statements() {
    std::size_t statements = 0;
    for (std::size_t at = 0; at + 1 < items_.size() && statements < max_statements;) {
      const std::size_t start = at;
      if (const auto end = end_of_inequality(at)) {
        at = *end;
        continue;
      }
      const bool labelled = is_label(at);
      at += labelled ? 2 : 0;
      if (labelled && (items_[at].kind == ItemKind::colon || items_[at].kind == ItemKind::equals))
        ++at;
      if (const auto chain = labelled || opens_arithmetic(at) ? read_chain(at) : std::nullopt) {
        ++statements;
        weigh(*chain, start, labelled);
        at = chain->end;
      } else if (!labelled) {
        ++at;
      }
    }
  }

  /// How surely a number is the result, from least to most.
  enum class Rank { working, alone, value_name, answer, full_name };

  struct Chain {
    StatedNumber number;
    std::size_t end;
    bool worked_out = false;  ///< It has arithmetic or an `=` in it.
  };

  [[nodiscard]] bool is_known(std::size_t at) const {
    const Item& item = items_[at];
    return item.kind == ItemKind::word &&
           (known_.contains(item.text) ||
            (has({"ceil", "floor", "min", "max", "gcd", "abs"}, item.text) &&
             items_[at + 1].kind == ItemKind::open));
  }

  [[nodiscard]] bool opens_arithmetic(std::size_t at) const {
    return items_[at].kind == ItemKind::number || items_[at].kind == ItemKind::open ||
           (is_known(at) &&
            (items_[at + 1].kind == ItemKind::sign || items_[at + 1].kind == ItemKind::open));
  }

  [[nodiscard]] bool links_to_value(std::size_t at) const {
    return items_[at].kind == ItemKind::equals || items_[at].kind == ItemKind::colon ||
           (has({"is", "equals", "be", "predict"}, items_[at].text) && opens_arithmetic(at + 1));
  }

  // In "forgot one: x = 5" the label is x.
  [[nodiscard]] bool is_label(std::size_t at) const {
    return items_[at].kind == ItemKind::word && links_to_value(at + 1) &&
           !(items_[at + 1].kind == ItemKind::colon && items_[at + 2].text == name_);
  }

  // `name != 5` and `name < 5` do not say what it is.
  [[nodiscard]] std::optional<std::size_t> end_of_inequality(std::size_t at) const {
    if (items_[at].text != name_ || !has({"!", "<", ">"}, items_[at + 1].text)) return std::nullopt;
    at += items_[at + 2].kind == ItemKind::equals ? 3 : 2;
    const auto bound = read_arithmetic(at);
    return bound ? bound->end : at;
  }

  // Skips words such as "warps per block" in `3 warps per block * 21`.
  [[nodiscard]] std::size_t after_nouns(std::size_t at) const {
    for (int skipped = 0; skipped < 5; ++skipped, ++at) {
      const bool per =
          skipped > 0 && items_[at].text == "/" && items_[at + 1].kind == ItemKind::word;
      if (items_[at].kind != ItemKind::word && !per) break;
    }
    return at;
  }

  // Returns the arithmetic as it stands after each operand, with where that ends. Longest last.
  [[nodiscard]] std::vector<std::pair<std::string, std::size_t>> beginnings(std::size_t at) const {
    std::vector<std::pair<std::string, std::size_t>> found;
    std::string text;
    int depth = 0;
    bool after_operand = false;
    for (const auto first = at; at - first < max_items_in_arithmetic; ++at) {
      if (after_operand && items_[at].kind == ItemKind::word) at = after_nouns(at);
      const Item& item = items_[at];
      const bool fits =
          after_operand
              ? item.kind == ItemKind::sign || item.kind == ItemKind::unit ||
                    (depth > 0 && (item.kind == ItemKind::close || item.kind == ItemKind::comma))
              : item.kind == ItemKind::number || item.kind == ItemKind::open || is_known(at);
      if (!fits) break;
      if (item.kind == ItemKind::open) ++depth;
      if (item.kind == ItemKind::close) --depth;
      after_operand =
          ends_operand(item) && (item.kind != ItemKind::word || known_.contains(item.text));
      text += item.kind == ItemKind::sign || item.kind == ItemKind::unit ? " " + item.text + " "
              : item.kind == ItemKind::comma                             ? ", "
                                                                         : item.text;
      if (after_operand && depth == 0) found.emplace_back(trim(text), at + 1);
    }
    return found;
  }

  // A lone unit at the end is the unit of the whole: `3 * 4 + 5 ms`.
  [[nodiscard]] std::optional<Chain> read_arithmetic(std::size_t at) const {
    const auto found = beginnings(at);
    if (found.empty()) return std::nullopt;
    const auto& [text, end] = found.back();
    const auto is_unit_item = [](const Item& item) { return item.kind == ItemKind::unit; };
    const Item& last = items_[end - 1];
    const bool lone_unit =
        is_unit_item(last) && std::count_if(&items_[at], &items_[end], is_unit_item) == 1;
    try {
      const Expression arithmetic = parse_expression(
          lone_unit ? fmt::format("({}) * 1 {}", text.substr(0, text.size() - last.text.size()),
                                  last.text)
                    : text);
      return Chain{{text, evaluate(arithmetic, known_),
                    evaluate(with_whole_division(arithmetic), whole_).median},
                   end,
                   end - at > (lone_unit ? 2U : 1U)};
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // Where the chain goes on after a link that ends here or cannot be worked out; 0 if it does not.
  [[nodiscard]] std::size_t next_link(std::size_t at, const std::optional<Chain>& link) const {
    if (link) {
      at = link->worked_out ? after_nouns(link->end) : link->end;
      if (items_[at].kind == ItemKind::equals) return at + 1;
      // In `3 * warps each = 945`, the arithmetic broke off before the link did.
      if (items_[at].kind != ItemKind::sign || items_[at].text == "-") return 0;
    }
    for (int depth = 0; items_[at].kind != ItemKind::stop; ++at) {
      if (items_[at].kind == ItemKind::open) ++depth;
      if (items_[at].kind == ItemKind::close) --depth;
      if (depth <= 0 && items_[at].kind == ItemKind::comma) break;
      if (depth <= 0 && items_[at].kind == ItemKind::equals) return at + 1;
    }
    return 0;
  }

  // In `248,400 B = 242.6 KiB` and `12,312 ≈ 12,300`, the second number only rounds the first.
  static bool rounds(const Chain& later, const Chain& earlier, const Item& between) {
    const Quantity& value = later.number.value;
    return (between.text == "~" || value.unit == Unit::bytes) &&
           std::abs(value.median - earlier.number.value.median) < 0.005 * value.median;
  }

  // In `21 * 3 * 15 = 63 * 15 = 945`, the last link is the result.
  [[nodiscard]] std::optional<Chain> read_chain(std::size_t at) const {
    std::optional<Chain> last;
    for (std::size_t links = 0; links < max_claim_depth; ++links) {
      const auto link = read_arithmetic(at);
      if (!link && links == 0 && items_[at].kind == ItemKind::open && !opens_arithmetic(at + 1))
        break;
      const bool broke_off =
          link && items_[link->end].kind == ItemKind::sign && items_[link->end].text != "-";
      if (link && !broke_off && std::isfinite(link->number.value.median)) {
        const auto exact = last && rounds(*link, *last, items_[at - 1]) ? last : link;
        last = Chain{exact->number, link->end, link->worked_out};
        last->worked_out |= links > 0;
      }
      at = next_link(at, link);
      if (at == 0) break;
    }
    return last;
  }

  [[nodiscard]] Rank rank_of(const Chain& chain, std::size_t start, bool labelled) const {
    const ItemKind before = start == 0 ? ItemKind::stop : items_[start - 1].kind;
    const std::string& next = items_[chain.end].text;
    const bool alone = before == ItemKind::stop && items_[chain.end].kind == ItemKind::stop;
    if (!labelled) {
      const bool list_number = next == "." && chain.number.value.median < 10;
      return alone && !chain.worked_out && !list_number ? Rank::alone : Rank::working;
    }
    const bool in_arithmetic =
        before == ItemKind::sign && start > 1 && ends_operand(items_[start - 2]);
    if (in_arithmetic || next == "per") return Rank::working;
    const std::string& label = items_[start].text;
    if (label == name_)
      return items_[start + 1].kind == ItemKind::equals ? Rank::full_name : Rank::answer;
    if (has({"answer", "ans", "prediction", "result", "i"}, label))
      return label == "i" && items_[start + 1].text != "predict" ? Rank::working : Rank::answer;
    return name_.ends_with("." + label) || nearest(label, {name_}) ? Rank::value_name
                                                                   : Rank::working;
  }

  void weigh(const Chain& chain, std::size_t start, bool labelled) {
    const Rank rank = rank_of(chain, start, labelled);
    if (const std::string& label = items_[start].text;
        labelled && items_[start + 1].kind == ItemKind::equals && !has(fixed_, label)) {
      known_[label] = chain.number.value;
      whole_[label] = Quantity::exactly(chain.number.with_c_division);
    }
    if (best_ && rank < rank_) return;
    // A total is worked out last. After it, only a larger number can be a further step.
    const bool passing_mention = best_ && rank == Rank::working && !chain.worked_out &&
                                 size_of(chain.number.value) <= size_of(best_->value);
    if (passing_mention) return;
    // In "945 loads: 63 warps, and 1 + 14 = 15 for each", the result came first.
    if (opened_with_it_ && rank == Rank::working &&
        size_of(chain.number.value) < size_of(best_->value))
      return;
    opened_with_it_ = start == 0 && has({":", ".", ",", "\n"}, items_[after_nouns(chain.end)].text);
    best_ = chain.number;
    rank_ = rank;
  }

  // Working is mostly done in microseconds, with the unit left out.
  static double size_of(const Quantity& value) {
    return value.unit == Unit::seconds ? value.median * 1e6 : value.median;
  }

  std::vector<Item> items_;
  std::string name_;
  World known_;
  World whole_;  ///< The same names, with each division in their definitions rounded down.
  Names fixed_;  ///< The names that the writing cannot redefine.
  std::optional<StatedNumber> best_;
  Rank rank_ = Rank::working;
  bool opened_with_it_ =
      false;  ///< Whether the writing opens with `best_`, as a clause of its own.
};

}  // namespace

std::optional<StatedNumber> stated_number(std::string_view writing, std::string_view name,
                                          const World& known) {
  return NumberFinder(writing, name, known).run();
}

std::vector<Quantity> numbers_in(std::string_view text) {
  const std::vector<Item> items = items_of(text);
  std::vector<Quantity> numbers;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (items[at].kind != ItemKind::number) continue;
    const std::string unit = items[at + 1].kind == ItemKind::unit ? items[at + 1].text : "";
    numbers.push_back(tokenise(items[at].text + unit).front().number);
  }
  return numbers;
}

}  // namespace cuwhy
