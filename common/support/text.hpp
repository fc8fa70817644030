#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuwhy {

using Names = std::vector<std::string>;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const Names& items, std::string_view separator = ", ");
std::string lower(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);
bool has(const Names& names, std::string_view name);

/// "1 point", "2 points".
std::string counted(std::size_t count, std::string_view noun);

/// Columns that the text takes in a terminal.
std::size_t display_width(std::string_view text);

/// Wraps at spaces, but never inside a code span. Lines after the first start with `indent`.
std::string wrap(std::string_view text, std::size_t width, std::string_view indent = "");

/// The text with control characters replaced, so that it cannot steer a terminal.
std::string printable(std::string_view text);

std::string escape_html(std::string_view text);

/// Escapes the text and turns its `code spans` into <code> elements.
std::string inline_html(std::string_view text);

/// Checks that the bytes are UTF-8 text, and returns it with plain line ends and spaces.
std::string plain_text(std::string_view bytes);

std::size_t edit_distance(std::string_view a, std::string_view b);

/// The candidate that `name` is most likely a slip for.
std::optional<std::string> nearest(std::string_view name, const Names& candidates);

/// "Did you mean `x`?" if there is a near miss, else the list of candidates.
std::string suggest(std::string_view name, const Names& candidates);

/// Sixteen hexadecimal digits. Tells files apart; not a defence against forgery.
std::string fingerprint(std::string_view text);

}  // namespace cuwhy
