#include "web/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cuwhy::web {
namespace {

constexpr std::string_view comment_start = "<!-- ";
constexpr std::string_view comment_end = " -->";

// Editors wrap and escape a worksheet's printed text, so it is known by its letters and digits.
std::string letters_of(std::string_view text) {
  std::string kept = lower(text);
  std::erase_if(kept, [](char c) { return !is_letter(c) && !is_digit(c); });
  return kept;
}

void add_lines(std::set<std::string_view>& lines, std::string_view text) {
  for (const auto line : split(text, '\n')) lines.insert(trim(line));
}

bool is_cause_line(const std::string& letters, const course::Manifest& lab) {
  return std::ranges::any_of(lab.questions, [&](const course::Question& question) {
    return std::ranges::any_of(question.causes, [&](const auto& cause) {
      return contains(letters, letters_of(cause.text).substr(0, 20));
    });
  });
}

}  // namespace

// Each line is a comment of its own, so that none can be taken for a worksheet's label.
std::string with_notes(std::string_view notes, std::string_view worksheet) {
  if (trim(notes).empty()) return std::string(worksheet);
  std::string text;
  for (const auto line : split(notes, '\n')) {
    text += fmt::format("{}{}{}\n", comment_start, replace_all(std::string(line), "-->", "--&gt;"),
                        comment_end);
  }
  return fmt::format("{}\n{}", text, worksheet);
}

std::string find_notes(const course::Sheet& sheet, const course::Manifest& lab,
                       std::string_view rewritten) {
  std::set<std::string_view> answered;
  std::set<std::string_view> written;
  std::set<std::string_view> unread;
  for (const auto& answer : sheet.answers) add_lines(answered, answer.text);
  add_lines(written, sheet.writing);
  for (const auto& writing : sheet.unread) add_lines(unread, writing);
  const std::string kept = letters_of(rewritten);

  std::string notes;
  for (const auto line : split(sheet.above, '\n')) {
    const std::size_t marks = comment_start.size() + comment_end.size();
    if (line.size() >= marks && line.starts_with(comment_start) && line.ends_with(comment_end)) {
      const std::string inside(line.substr(comment_start.size(), line.size() - marks));
      notes += replace_all(inside, "--&gt;", "-->") + "\n";
    } else if (!trim(line).empty() && !answered.contains(trim(line)) &&
               letters_of(line) != letters_of(lab.title)) {
      notes.append(line).append("\n");
    }
  }
  for (const auto whole_line : split(sheet.body, '\n')) {
    const std::string_view line = trim(whole_line);
    if (line.empty() || answered.contains(line)) continue;
    const std::string letters = letters_of(line);
    if (unread.contains(line) || (written.contains(line) && !is_cause_line(letters, lab)) ||
        !contains(kept, letters))
      notes.append(whole_line).append("\n");
  }
  return std::string(trim(notes));
}

}  // namespace cuwhy::web
