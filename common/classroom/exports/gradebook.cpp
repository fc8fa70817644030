#include "classroom/exports/gradebook.hpp"

#include <algorithm>
#include <cstdlib>

#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

// "Lab 3" from Canvas's "Lab 3 (8801)"; nothing from a heading that is not an assignment's.
std::optional<std::string_view> canvas_title(std::string_view heading) {
  const auto open = heading.rfind('(');
  if (open == std::string_view::npos || !heading.ends_with(')') ||
      !is_number(heading.substr(open + 1, heading.size() - open - 2)))
    return std::nullopt;
  return trim(heading.substr(0, open));
}

std::size_t canvas_column(const Roster& exported, const std::string& asked,
                          const std::string& title) {
  const CsvRow& heading = exported.table[0];
  const std::string wanted = lower(asked.empty() ? title : asked);
  std::vector<std::size_t> all;
  std::vector<std::size_t> named;
  Names headings;
  if (find_column(heading, "student").value_or(0) != 0)
    fail("Canvas would refuse it, because its columns have been moved. Export it again");
  for (std::size_t i = 0; i < heading.cells.size(); ++i) {
    const auto own = canvas_title(heading.at(i));
    if (!own) continue;
    all.push_back(i);
    headings.emplace_back(heading.at(i));
    if (lower(*own) == wanted || lower(heading.at(i)) == wanted) named.push_back(i);
  }
  if (named.size() == 1) return named[0];
  if (all.empty()) fail("it has no assignment's column. Create the assignment, then export again");
  const bool only_and_empty =
      all.size() == 1 && std::ranges::all_of(exported.students(), [&](const Student& student) {
        return exported.table[student.row].at(all[0]).empty();
      });
  if (asked.empty() && only_and_empty) return all[0];
  fail("say with --column which column to fill. Choose from: {}", join(headings));
}

std::size_t named_column(const CsvRow& heading, const std::string& name) {
  if (const auto column = find_column(heading, name)) return *column;
  fail("there is no column `{}`. Name it with --column or --feedback-column. Choose from: {}", name,
       join(heading.cells));
}

std::string_view maximum_cell(const Roster& exported, const Student& student, std::size_t column) {
  if (exported.lms == Lms::moodle) {
    const auto named = find_column(exported.table[0], "Maximum grade");
    const CsvRow& row = exported.table[student.row];
    const auto cell = row.at(named.value_or(column + 1));
    if (cell.empty()) fail("line {}: the maximum grade is missing", row.line);
    return cell;
  }
  for (std::size_t row = 1; row < exported.students()[0].row; ++row) {
    if (contains(lower(exported.table[row].at(0)), "points possible"))
      return exported.table[row].at(column);
  }
  return "";
}

// 0 if the export gives none.
double maximum_in(std::string_view cell) {
  const auto point = cell.find_first_of(".,");
  const auto decimals = point == std::string_view::npos ? "0" : cell.substr(point + 1);
  // Three decimals could as well be a group of thousands.
  if (!cell.empty() &&
      (!is_number(cell.substr(0, point)) || !is_number(decimals) || decimals.size() == 3))
    fail("the column's maximum, `{}`, is not a plain number. Grade this assignment in points",
         cell);
  return std::strtod(replace_all(std::string(cell), ",", ".").c_str(), nullptr);
}

// Moodle reads numbers with the decimal mark that it wrote.
std::string grade_cell(double grade, std::string_view maximum) {
  std::string text = fmt::format("{:.2f}", grade);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return contains(maximum, ",") ? replace_all(text, ".", ",") : text;
}

std::string comment(const StudentMarks& marks) {
  Names parts;
  for (const auto& sheet : marks.sheets) {
    parts.push_back(sheet.status == Status::graded
                        ? fmt::format("{} {}/{}", sheet.grade.lab, sheet.score, sheet.max_score)
                        : fmt::format("{} {}", sheet.grade.lab, status_name(sheet.status)));
  }
  return join(parts);
}

std::optional<std::size_t> feedback_column(const Roster& exported, const std::string& asked) {
  if (exported.lms != Lms::moodle) return std::nullopt;
  if (asked.empty()) return find_column(exported.table[0], "Feedback comments");
  return named_column(exported.table[0], asked);
}

}  // namespace

FilledGradebook fill_gradebook(const Roster& exported, const GradebookColumns& columns,
                               const Roster& roster, const ClassMarks& marks) {
  if (exported.lms == Lms::none)
    fail("this is neither a Canvas gradebook nor a Moodle grading worksheet. Use --roster for it");
  auto table = exported.table;
  const std::size_t column =
      exported.lms == Lms::canvas
          ? canvas_column(exported, columns.grade, marks.title)
          : named_column(table[0], columns.grade.empty() ? "Grade" : columns.grade);
  const auto feedback = feedback_column(exported, columns.feedback);
  FilledGradebook book{.column = table[0].cells[column]};
  const auto note = [&](std::string text) {
    if (!has(book.notes, text)) book.notes.push_back(std::move(text));
  };
  std::vector<bool> listed(marks.students.size());
  for (const auto& student : exported.students()) {
    const auto own = roster.match(student, exported.lms);
    if (!own) {
      note(fmt::format("{} is in the gradebook but not on the roster", student.id));
      continue;
    }
    if (listed[*own])
      fail("line {}: two of its students match {} on the roster", table[student.row].line,
           roster.students()[*own].display_name());
    listed[*own] = true;
    const auto mark = marks.students[*own].mark(marks.zeroed);
    if (!mark || lower(table[student.row].at(column)) == "ex") continue;
    const auto maximum = maximum_cell(exported, student, column);
    const double out_of = maximum_in(maximum);
    const bool scaled = out_of > 0 && out_of != marks.max_score && marks.max_score > 0;
    if (scaled)
      note(fmt::format("Marks out of {} are scaled to the column's {}", marks.max_score, maximum));
    Names& cells = table[student.row].cells;
    cells.resize(std::max(cells.size(), table[0].cells.size()));
    cells[column] = grade_cell(scaled ? *mark * out_of / marks.max_score : *mark, maximum);
    if (feedback) cells[*feedback] = comment(marks.students[*own]);
    ++book.filled;
  }
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (!listed[i])
      note(fmt::format("{} is on the roster but not in the gradebook", roster.students()[i].id));
  }
  // Both LMSs read commas, whatever a spreadsheet has since saved the export with.
  for (const auto& row : table) book.csv += csv_line(row.cells);
  return book;
}

}  // namespace cuwhy::classroom
