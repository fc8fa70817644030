#include "classroom/exports/gradebook.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
  using namespace cuwhy;
  const classroom::Roster roster = classroom::parse_roster(input);
  for (const auto& row : roster.table) {
    if (trim(printable(join(row.cells, ""))).empty()) continue;
    const auto again =
        classroom::parse_csv(replace_all(classroom::csv_line(row.cells), "\r", ""), ',');
    require(again.size() == 1 && again[0].cells.size() == row.cells.size(),
            "a row reads back whole");
    for (const auto& cell : again[0].cells) require(!cell.starts_with('='), "no cell is a formula");
  }
  if (roster.lms == classroom::Lms::none) return;
  classroom::ClassMarks marks{.title = "Week 3", .max_score = 12};
  for (const auto& student : roster.students())
    marks.students.push_back(
        {.student = student, .sheets = {{.status = classroom::Status::graded, .score = 7}}});
  classroom::fill_gradebook(roster, {}, roster, marks);
}
