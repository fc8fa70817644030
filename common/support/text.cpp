#include "support/text.hpp"

#include <utf8.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <numeric>

#include "support/fail.hpp"

namespace cuwhy {

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const Names& items, std::string_view separator) {
  std::string text;
  for (const auto& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (!contains(text, from)) return text;
  std::string result;
  std::size_t done = 0;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool has(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(utf8::unchecked::distance(text.begin(), text.end()));
}

std::string wrap(std::string_view text, std::size_t width, std::string_view indent) {
  std::string result;
  std::string word;
  std::size_t column = 0;
  bool in_code = false;
  const auto place_word = [&] {
    if (word.empty()) return;
    if (column > 0 && column + 1 + display_width(word) > width) {
      result.append("\n").append(indent);
      column = 0;
    } else if (column > 0) {
      result += ' ';
      ++column;
    }
    column += display_width(word);
    result += std::exchange(word, {});
  };
  for (const char c : text) {
    if (c == '`') in_code = !in_code;
    if (is_space(c) && !in_code) {
      place_word();
    } else {
      word += is_space(c) ? ' ' : c;
    }
  }
  place_word();
  return result;
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](char c) { return (c >= 0 && c < ' ' && c != '\n') || c == '\x7f'; }, ' ');
  return result;
}

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    switch (c) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      default:
        html += c;
    }
  }
  return html;
}

std::string inline_html(std::string_view text) {
  std::string html;
  bool in_code = false;
  for (const auto part : split(text, '`')) {
    html += in_code ? fmt::format("<code>{}</code>", escape_html(part)) : escape_html(part);
    in_code = !in_code;
  }
  return html;
}

std::string plain_text(std::string_view bytes) {
  if (bytes.starts_with("%PDF") || bytes.starts_with("PK\3\4") || bytes.starts_with("{\\rtf") ||
      bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail("this is a PDF, Word, Excel or rich-text file. Save it as plain text (UTF-8)");
  }
  const auto bad = std::min(utf8::find_invalid(bytes), bytes.find('\0'));
  if (bad != std::string_view::npos) {
    fail("line {} is not UTF-8 text. Save the file again with the encoding UTF-8",
         1 + std::ranges::count(bytes.substr(0, bad), '\n'));
  }
  std::string text = replace_all(replace_all(std::string(bytes), "\r\n", "\n"), "\r", "\n");
  for (const auto* invisible : {"\uFEFF", "\u200B", "\u00AD"}) {
    text = replace_all(std::move(text), invisible, "");
  }
  for (const auto* space : {"\u00A0", "\u202F", "\u2009"}) {
    text = replace_all(std::move(text), space, " ");
  }
  return text;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const auto cost = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (c == b[j] ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], cost);
    }
  }
  return row.back();
}

std::optional<std::string> nearest(std::string_view name, const Names& candidates) {
  std::optional<std::string> best;
  std::size_t limit = std::clamp<std::size_t>(name.size() / 3, 1, 4) + 1;
  for (const auto& candidate : candidates) {
    if (name.size() >= candidate.size() + limit || candidate.size() >= name.size() + limit)
      continue;
    if (const auto distance = edit_distance(name, candidate); distance < limit) {
      limit = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggest(std::string_view name, const Names& candidates) {
  if (const auto near = nearest(name, candidates)) return fmt::format("Did you mean `{}`?", *near);
  return fmt::format("Choose from: {}.", join(candidates));
}

std::string fingerprint(std::string_view text) {
  return fmt::format("{:016x}", XXH64(text.data(), text.size(), 0));
}

}  // namespace cuwhy
