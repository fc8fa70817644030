#include "web/uploads.hpp"

#include <algorithm>

#include "diagnosis/profile/profile.hpp"
#include "measurement/file_format.hpp"
#include "support/json.hpp"

namespace cuwhy::web {
namespace {

constexpr std::size_t longest_name_shown = 100;

bool is_json_with(std::string_view text, std::string_view key) {
  return trim(text).starts_with('{') && contains(text, fmt::format("\"{}\"", key));
}

bool is_measurement(std::string_view text) { return is_json_with(text, "cuwhy_measurement"); }

bool is_binary(std::string_view text) {
  return text.starts_with("%PDF") || text.starts_with("{\\rtf") ||
         text.find('\0') != std::string_view::npos;
}

Measurement parse_whole_measurement(std::string_view text) {
  try {
    return parse_measurement(text);
  } catch (const Error&) {
    if (text.size() > max_measurement_bytes || Json::accept(text)) throw;
    fail("it is a measurement, but it is cut short or damaged. Save it again");
  }
}

[[noreturn]] void refuse(std::string_view text, std::string_view wanted) {
  if (trim(text).empty()) fail("it is empty. This place takes {}", wanted);
  if (is_binary(text)) {
    fail("it is a picture, a PDF, a Word file or the like, not plain text. This place takes {}",
         wanted);
  }
  if (is_json_with(text, "cuwhy_progress"))
    fail("it holds your progress in the whole book. Load it on the page “Your progress”");
  if (is_measurement(text)) {
    const Measurement measurement = parse_whole_measurement(text);
    if (diagnosis::is_profile(measurement))
      fail("it is the profile of a program. Open it on the page “Profile viewer”");
    fail("it is a measurement of {}. Load it in that chapter, under “Compare with your own GPU”",
         measurement.lab.substr(0, longest_name_shown));
  }
  const auto sheets = text.size() <= course::max_worksheet_bytes ? course::find_sheets(text)
                                                                 : std::vector<course::Sheet>{};
  if (sheets.empty()) fail("it is text of another kind. This place takes {}", wanted);
  if (!sheets[0].student.empty())
    fail("it is a sheet of an assignment, which only your instructor can grade");
  fail("it is the worksheet of {}. Upload it in that chapter, under the questions", sheets[0].lab);
}

}  // namespace

std::vector<course::Sheet> uploaded_sheets(std::string_view text, std::string_view lab) {
  if (!is_binary(text) && !is_measurement(text) && !is_json_with(text, "cuwhy_progress")) {
    auto sheets = course::find_sheets(text);
    if (std::ranges::find(sheets, lab, &course::Sheet::lab) != sheets.end()) return sheets;
  }
  refuse(text,
         fmt::format("a worksheet, with its line `cuwhy worksheet {}, lab {}, recording NAME`",
                     course::worksheet_format, lab));
}

Measurement uploaded_measurement(std::string_view text, std::string_view lab) {
  if (is_measurement(text)) {
    Measurement measurement = parse_whole_measurement(text);
    if (measurement.lab == lab) return measurement;
  }
  refuse(text, fmt::format("a file from `cuwhy run {} -o FILE`", lab));
}

Measurement uploaded_profile(std::string_view text) {
  if (is_measurement(text)) {
    Measurement measurement = parse_whole_measurement(text);
    if (diagnosis::is_profile(measurement)) return measurement;
  }
  refuse(text, "a file from `cuwhy profile -o FILE`");
}

}  // namespace cuwhy::web
