#include "classroom/hand_ins/lms_names.hpp"

#include <algorithm>

#include "classroom/hand_ins/file_names.hpp"

namespace cuwhy::classroom {
namespace {

// `words` begin with this many numbers. A date after Canvas's own two is the student's choice.
bool has_date(const Names& words, std::size_t numbers) {
  const auto is_date = [](const std::string& text) { return date_length(text) > 0; };
  const std::string& first = words[0];
  if (numbers >= 2 && first.size() == 8 && words[1].size() <= 6 &&
      is_date(first.substr(0, 4) + "_" + first.substr(4, 2) + "_" + first.substr(6)))
    return true;
  const bool two_digit_year = numbers >= 2 && words.size() > 2 && first.size() <= 2 &&
                              words[1].size() == 2 && is_digit(words[2].c_str()[0]) &&
                              is_date("2000_" + first + "_" + words[1]);
  return two_digit_year || is_date(join(words, "_")) ||
         is_date(join({words.begin() + 1, words.end()}, "_"));
}

}  // namespace

LmsName parse_lms_name(std::string_view name) {
  Names words;
  for (const auto word : split(name, '_')) words.emplace_back(word);

  // Canvas, graded anonymously: [LATE_]anon_<id>_<attachment>_<file>
  const std::size_t anon = words[0] == "LATE" ? 1 : 0;
  if (words.size() > anon + 3 && words[anon] == "anon" && !words[anon + 1].empty() &&
      is_number(words[anon + 2]))
    return {.lms = Lms::canvas, .numbers = {words[anon + 1]}, .late = anon == 1};

  const auto first = std::find_if(words.begin() + 1, words.end(), is_number);
  const auto after = std::find_if_not(first, words.end(), is_number);
  if (first == words.end()) return {};
  const std::string next = after == words.end() ? "" : *after;

  // Moodle: <name>_<participant>_assignsubmission_...
  if (next == "assignsubmission" && after - first == 1)
    return {.lms = Lms::moodle, .name = join({words.begin(), first}, " "), .numbers = {*first}};

  // Canvas: <name>[_LATE]_<user>_<attachment>_<file>, or <name>[_LATE]_<user>_text.html
  const bool typed = next == "text.html" || next == "link.html";
  if (!typed && (after - first < 2 || words.end() - first < 3)) return {};
  const bool late = first - words.begin() > 1 && lower(first[-1]) == "late";
  return {.lms = Lms::canvas,
          .name = join({words.begin(), late ? first - 1 : first}, " "),
          .numbers = {first, typed ? after : after - 1},
          .late = late,
          .may_be_dated = has_date({first, words.end()}, static_cast<std::size_t>(after - first))};
}

}  // namespace cuwhy::classroom
