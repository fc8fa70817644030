#include "classroom/assign/handout.hpp"

#include "course/worksheet/worksheet.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

constexpr std::size_t max_page_bytes = 256 * mebibyte;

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

void add_unless_edited(const Path& file, std::string text, FileSet& files) {
  if (exists(file) && !is_empty(file) &&
      (file_size(file) != text.size() || read_file(file, text.size()) != text)) {
    fail(
        "{} differs from what this assignment gives: it has answers in it, or the assignment has "
        "changed. Move {} away, or choose another folder with -o",
        file.string(), file.parent_path().string());
  }
  files.write(file, std::move(text));
}

Names add_handout(const Coursework& work, const Roster& roster, const Path& folder,
                  const Editor& editor, FileSet& files) {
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
  files.write(page, handout_page(work, roster, editor));
  return paths;
}

}  // namespace cuwhy::classroom
