#include "classroom/assign/handout.hpp"

#include "classroom/pages/pages.hpp"
#include "course/worksheet/worksheet.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

constexpr std::size_t max_page_bytes = 256 * mebibyte;

// FNV-1a, which embedded/handout.js computes too. Browsers offer no hash on plain http.
std::string page_key(const std::string& key, std::string_view salt) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : key + std::string(salt))
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return fmt::format("{:x}", hash >> 16);
}

Names page_keys(const Roster& roster, std::size_t index, std::string_view salt) {
  const Student& student = roster.students()[index];
  Names ids = student.aliases;
  ids.push_back(student.id);
  Names keys;
  for (const auto& id : ids) {
    if (roster.known_as(id) != index) continue;
    for (const auto& key : zero_paddings(id)) keys.push_back(page_key(key, salt));
  }
  if (keys.empty()) fail("every id of {} is also another student's", student.display_name());
  return keys;
}

// An earlier release may have explained a value in other words, and its sheets are as good.
bool holds_same_blank_sheets(const Path& file, std::string_view text, const Coursework& work) {
  if (!is_regular_file(file) || file_size(file) > course::max_worksheet_bytes) return false;
  const std::string there = read_file(file, course::max_worksheet_bytes);
  if (there == text || !contains(there, "cuwhy worksheet 1, ")) return false;
  const auto old_sheets = course::find_sheets(there);
  const auto new_sheets = course::find_sheets(text);
  if (old_sheets.size() != new_sheets.size()) return false;
  for (std::size_t i = 0; i < new_sheets.size(); ++i) {
    const auto summary = [&](const course::Sheet& sheet) {
      return std::tuple(sheet.format, sheet.lab, sheet.recording, sheet.student,
                        course::read_sheet(sheet, work.tasks()[i].manifest).writing);
    };
    if (summary(old_sheets[i]) != summary(new_sheets[i])) return false;
  }
  return true;
}

}  // namespace

std::string handout_page(const Coursework& work, const Roster& roster) {
  const Assignment& assignment = work.assignment();
  const std::string salt = fingerprint(assignment.title);
  // Sheets share most of their lines, so each is stored once. Sorting hides the roster's order.
  std::map<std::string, std::string> sheets;
  std::map<std::string_view, std::size_t> numbers;
  for (std::size_t i = 0; i < roster.students().size(); ++i) {
    const std::string& text = sheets[join(page_keys(roster, i, salt), ",")] =
        work.sheets(roster.students()[i], "YOUR-ID");
    for (const auto line : split(text, '\n')) numbers[line] = 0;
  }
  Names lines;
  for (auto& [line, number] : numbers) {
    number = lines.size();
    lines.push_back(escape_html(line));
  }
  Names index;
  for (const auto& [keys, text] : sheets) {
    std::string& entry = index.emplace_back(keys);
    for (const auto line : split(text, '\n')) entry += fmt::format(" {}", numbers[line]);
  }
  const std::string summary =
      fmt::format("{}, {}{}{}", counted(work.tasks().size(), "sheet"),
                  counted(static_cast<std::size_t>(work.max_score()), "point"),
                  assignment.due.empty() ? "" : " · due ", assignment.due);
  return fill_page("handout.html", {{"title", escape_html(assignment.title)},
                                    {"summary", escape_html(summary)},
                                    {"salt", salt},
                                    {"letters", escape_html(changed_letters())},
                                    {"lines", join(lines, "\n")},
                                    {"index", join(index, "\n")}});
}

void add_unless_edited(const Path& file, std::string text, FileSet& files) {
  if (exists(file) && !is_empty(file) &&
      (file_size(file) != text.size() || read_file(file, text.size()) != text)) {
    fail(
        "{} differs from what this assignment gives: it has answers in it, or the assignment has "
        "changed. Remove it, or choose another folder with -o",
        file.string());
  }
  files.write(file, std::move(text));
}

Names add_handout(const Coursework& work, const Roster& roster, const Path& folder,
                  FileSet& files) {
  work.require_measured();
  const Path page = folder / "handout.html";
  if (exists(page) && !is_empty(page) &&
      !contains(read_file(page, max_page_bytes), R"(id="ask" data-salt=)"))
    fail("{} would be written over, but cuwhy did not write it. Choose another folder with -o",
         page.string());
  Names paths{page};
  for (const auto& student : roster.students()) {
    const std::string name = safe_name(student.id);
    std::string text = work.sheets(student, name);
    if (text.size() > course::max_worksheet_bytes / 2)
      fail("these sheets leave too little of a file's {} KiB for answers. Split the assignment",
           course::max_worksheet_bytes / 1024);
    const Path file = paths.emplace_back(folder / "sheets" / (name + ".md"));
    if (!holds_same_blank_sheets(file, text, work)) add_unless_edited(file, std::move(text), files);
  }
  files.write(page, handout_page(work, roster));
  return paths;
}

}  // namespace cuwhy::classroom
