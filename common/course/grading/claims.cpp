#include "course/grading/claims.hpp"

#include <algorithm>

#include "claim/lexer.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

std::string without_comments(std::string_view markdown) {
  std::string text;
  for (auto open = markdown.find("<!--"); open != std::string_view::npos;
       open = markdown.find("<!--")) {
    const auto close = markdown.find("-->", open);
    if (close == std::string_view::npos) break;
    text += markdown.substr(0, open);
    markdown.remove_prefix(close + 3);
  }
  return text.append(markdown);
}

// As in Markdown, a span closes at the next run of as many backticks as opened it.
void add_spans(std::string_view paragraph, Names& spans) {
  const auto run_end = [&](std::size_t at) {
    return std::min(paragraph.find_first_not_of('`', at), paragraph.size());
  };
  for (auto open = paragraph.find('`'); open != std::string_view::npos;) {
    const auto start = run_end(open);
    auto close = paragraph.find('`', start);
    while (close != std::string_view::npos && run_end(close) - close != start - open) {
      close = paragraph.find('`', run_end(close));
    }
    if (close != std::string_view::npos)
      spans.emplace_back(trim(paragraph.substr(start, close - start)));
    open = paragraph.find('`', close == std::string_view::npos ? start : run_end(close));
  }
}

bool is_fence(std::string_view line) {
  return line.starts_with("~~~") ||
         (line.starts_with("```") &&
          !contains(line.substr(std::min(line.find_first_not_of('`'), line.size())), "`"));
}

std::string_view without_remark(std::string_view code) {
  code = trim(code.substr(0, std::min(code.find("//"), code.find('#'))));
  if (code.ends_with(';')) code.remove_suffix(1);
  return code;
}

}  // namespace

Names code_spans(std::string_view markdown) {
  const std::string text = without_comments(markdown);
  Names spans;
  std::string paragraph;
  bool fenced = false;
  bool quoted = false;
  for (auto line : split(text, '\n')) {
    line = trim(line);
    // A wrapped claim can put its own `>` at the start of a line, so only a quotation loses one.
    const bool inside_span = std::ranges::count(paragraph, '`') % 2 == 1;
    if (!inside_span) quoted = line.starts_with('>');
    if (quoted && line.starts_with('>')) line = trim(line.substr(1));
    if (line.empty() || is_fence(line)) add_spans(std::exchange(paragraph, {}), spans);
    if (is_fence(line)) {
      fenced = !fenced;
    } else if (fenced && !contains(line, "`")) {
      spans.emplace_back(without_remark(line));
    } else {
      paragraph.append(line).append(" ");
    }
  }
  add_spans(paragraph, spans);
  return spans;
}

ClaimReader::ClaimReader(const Manifest& lab)
    : variants_(lab.variant_names()), values_(lab.value_names()), names_(lab.claim_names()) {}

bool ClaimReader::resembles_value(const std::string& word) const {
  const auto dot = word.find('.');
  if (dot == std::string::npos) return has(values_, word);
  const auto variant = word.substr(0, dot);
  const auto value = word.substr(dot + 1);
  return !value.empty() && (has(variants_, variant) || has(values_, value) ||
                            has(variants_, value) || nearest(word, names_).has_value());
}

bool ClaimReader::is_attempt(std::string_view span) const {
  const std::string text = lower(plain_signs(span));
  const bool is_program = contains(text, "<<<") || text.starts_with("if (") ||
                          text.starts_with("for (") || text.starts_with("cuwhy ");
  if (is_program || text.find_first_of("=<>~") == std::string::npos) return false;
  std::string word;
  for (const char c : text + " ") {
    if (is_word(c) || c == '.') {
      word += c;
    } else if (resembles_value(std::exchange(word, {}))) {
      return true;
    }
  }
  return false;
}

std::string ClaimReader::correct(const std::string& name) const {
  const auto dot = name.find('.');
  if (has(values_, name))
    return fmt::format(
        "Say whose it is, by putting a variant and a dot before it. The variants are {}.",
        join(variants_));
  if (const auto near = nearest(name, names_)) return fmt::format("Did you mean `{}`?", *near);
  if (dot == std::string::npos) {
    Names plain = names_;
    std::erase_if(plain, is_measured);
    return fmt::format("A value is written `variant.value`. The other names are {}.", join(plain));
  }
  const auto variant = name.substr(0, dot);
  const auto value = name.substr(dot + 1);
  if (has(names_, value + "." + variant))
    return fmt::format("Did you mean `{}.{}`?", value, variant);
  if (!has(variants_, variant)) return fmt::format("The variants are {}.", join(variants_));
  const auto longer =
      std::ranges::find_if(values_, [&](const auto& known) { return contains(known, value); });
  if (longer != values_.end()) return fmt::format("Did you mean `{}.{}`?", variant, *longer);
  return fmt::format("The values are {}.", join(values_));
}

Expression ClaimReader::read(std::string_view span) const {
  if (contains(span, "__")) fail("There is still a blank to fill in.");
  Expression expression;
  try {
    expression = parse_expression(span);
  } catch (const Error& error) {
    fail("This cannot be read: {}.", error.what());
  }
  for (const auto& name : expression.names()) {
    if (!has(names_, name)) fail("Nothing is called `{}`. {}", name, correct(name));
  }
  return expression;
}

}  // namespace cuwhy::course
