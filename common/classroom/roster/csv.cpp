#include "classroom/roster/csv.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

// Takes a quoted cell off the front of `text`, just after its opening quote.
std::string take_quoted(std::string_view& text, std::size_t line) {
  std::string cell;
  while (true) {
    const auto quote = text.find('"');
    if (quote == std::string_view::npos) fail("line {}: a quotation mark is never closed", line);
    cell += text.substr(0, quote);
    text.remove_prefix(quote + 1);
    if (!text.starts_with('"')) return cell;
    cell += '"';
    text.remove_prefix(1);
  }
}

std::string take_cell(std::string_view& text, char separator, std::size_t& line) {
  std::string cell;
  const std::size_t first_line = line;
  if (const auto start = text.find_first_not_of(' ');
      start != std::string_view::npos && text[start] == '"') {
    text.remove_prefix(start + 1);
    cell = take_quoted(text, line);
    line += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
  }
  const std::array ends{separator, '\n'};
  const auto end = std::min(text.find_first_of(ends.data(), 0, ends.size()), text.size());
  // What seemed to close the cell opens a later one, and the rows between would be lost.
  if (line > first_line && !trim(text.substr(0, end)).empty())
    fail("line {}: a quotation mark is never closed", first_line);
  cell += text.substr(0, end);
  text.remove_prefix(end);
  return cell;
}

// Negative numbers, and the lone dash that Moodle writes for "never", must come back unchanged.
bool is_formula(std::string_view cell) {
  cell = trim(cell);
  if (cell.empty() || !contains("=+-@", cell.substr(0, 1))) return false;
  return cell[0] != '-' || cell.find_first_not_of("0123456789.,", 1) != std::string_view::npos;
}

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; !text.empty(); ++line) {
    CsvRow row{.line = line};
    for (bool more = true; more;) {
      row.cells.push_back(take_cell(text, separator, line));
      more = text.starts_with(separator);
      if (!text.empty()) text.remove_prefix(1);
    }
    if (!trim(join(row.cells, "")).empty()) rows.push_back(std::move(row));
  }
  return rows;
}

std::string csv_line(const Names& cells) {
  Names written;
  for (const auto& cell : cells) {
    std::string text = printable(cell);
    if (is_formula(text)) text.insert(0, "'");
    const bool plain = text.find_first_of(",;\t\"\n") == std::string::npos;
    written.push_back(plain ? text : '"' + replace_all(text, "\"", "\"\"") + '"');
  }
  return join(written, ",") + "\r\n";
}

}  // namespace cuwhy::classroom
