#include "classroom/assign/handout.hpp"

#include "classroom/pages/pages.hpp"
#include "course/worksheet/worksheet.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

// FNV-1a, which embedded/handout.js computes too. Browsers offer no hash on plain http.
std::string page_key(std::string_view id, std::string_view salt) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : id_key(id) + std::string(salt))
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return fmt::format("{:x}", hash >> 16);
}

Names page_keys(const Roster& roster, std::size_t index, std::string_view salt) {
  const Student& student = roster.students()[index];
  Names ids = student.aliases;
  ids.push_back(student.id);
  Names keys;
  for (const auto& id : ids) {
    if (roster.known_as(id) == index) keys.push_back(page_key(id, salt));
  }
  if (keys.empty()) fail("every id of {} is also another student's", student.display_name());
  return keys;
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
                                    {"lines", join(lines, "\n")},
                                    {"index", join(index, "\n")}});
}

Names write_handout(const Coursework& work, const Roster& roster, const Path& folder) {
  work.require_measured();
  const std::string page = handout_page(work, roster);
  Names files{folder / "handout.html"};
  for (const auto& student : roster.students()) {
    const std::string name = safe_name(student.id);
    const std::string& file = files.emplace_back(folder / "sheets" / (name + ".md"));
    const std::string text = work.sheets(student, name);
    if (text.size() > course::max_worksheet_bytes / 2)
      fail("these sheets leave too little of a file's {} KiB for answers. Split the assignment",
           course::max_worksheet_bytes / 1024);
    if (!create_file(file, text) && read_file(file, course::max_worksheet_bytes) != text) {
      fail(
          "{} differs from what this assignment gives: it has answers in it, or the assignment has "
          "changed. Remove it, or choose another folder with -o",
          file);
    }
  }
  write_file(files[0], page);
  return files;
}

}  // namespace cuwhy::classroom
