// Splits a file into worksheets, at their labels.

#include <optional>

#include "claim/prose.hpp"
#include "course/worksheet/worksheet.hpp"
#include "input/decode.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

// Reads "cuwhy worksheet 1, lab NAME, recording NAME[, student ID]", however it was wrapped.
std::optional<Sheet> read_label(std::string_view text) {
  text = text.substr(0, 300);
  if (!contains(text, "recording")) return std::nullopt;
  const std::string label =
      wrap(replace_all(unescaped(text.substr(0, text.find("\n\n"))), "`", ""), std::string::npos);
  Names words;
  for (auto word : split(label, ' ')) {
    while (!word.empty() && contains(",;*", word.substr(word.size() - 1))) word.remove_suffix(1);
    words.emplace_back(word);
  }
  if (words.size() < 7 || words[1] != "worksheet" || words[3] != "lab" || words[5] != "recording")
    return std::nullopt;
  if (words[2] != "1" && words[2] != std::to_string(worksheet_format)) {
    fail("this worksheet has format {}, and this cuwhy reads formats 1 to {}. Update cuwhy",
         words[2], worksheet_format);
  }
  return Sheet{.lab = words[4],
               .recording = words[6],
               .student = words.size() > 8 && words[7] == "student" ? words[8] : "",
               .format = std::stoi(words[2])};
}

// The title above a label, and any writing between the two, belong to the new sheet.
void divide(std::string& last_body, Sheet& next) {
  const auto last_box = last_body.rfind("] ");
  const auto answer = last_body.find('\n', last_box == std::string::npos ? 0 : last_box);
  const auto title = last_body.rfind("\n# ");
  if (title != std::string::npos && title >= answer) next.above = last_body.substr(title);
  next.answer_before =
      last_body.substr(answer, title >= answer ? title - answer : std::string::npos);
  if (title != std::string::npos &&
      !contains(trim(std::string_view(last_body).substr(title)), "\n"))
    last_body.erase(title);
}

}  // namespace

std::vector<Sheet> find_sheets(std::string_view bytes) {
  if (bytes.size() > max_worksheet_bytes)
    fail("larger than the limit of {} KiB for a worksheet", max_worksheet_bytes / 1024);
  const std::string text = decode_text(bytes);
  std::vector<Sheet> sheets;
  std::size_t number = 0;
  for (const auto line : split(text, '\n')) {
    ++number;
    const auto start = line.find_first_not_of(" \t*_`>#\\");
    const bool may_be_label =
        start != std::string_view::npos && lower(line.substr(start, 5)) == "cuwhy";
    const auto line_start = static_cast<std::size_t>(line.data() - text.data());
    const auto from_line = std::string_view(text).substr(line_start);
    if (auto sheet = may_be_label ? read_label(from_line.substr(start)) : std::nullopt) {
      if (sheets.empty()) {
        sheet->above = text.substr(0, line_start);
      } else {
        divide(sheets.back().body, *sheet);
      }
      sheet->first_line = number;
      sheets.push_back(std::move(*sheet));
    }
    if (!sheets.empty()) sheets.back().body.append(line).append("\n");
  }
  return sheets;
}

std::vector<Sheet> read_sheets(std::string_view bytes) {
  auto sheets = find_sheets(bytes);
  if (sheets.empty()) {
    fail(
        "this is not a worksheet: it lacks the line `cuwhy worksheet {}, lab NAME, recording "
        "NAME`. Copy that line from a blank one",
        worksheet_format);
  }
  return sheets;
}

}  // namespace cuwhy::course
