#include "classroom/assign/assignment.hpp"
#include "classroom/marking/overrides.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
  using namespace cuwhy;
  if (!contains(input, "override")) {
    require(!classroom::parse_assignment(input, "").labs.empty(), "an assignment has labs");
    return;
  }
  const classroom::Roster roster = classroom::parse_roster("id\nada\ngrace\n");
  const classroom::SheetMark sheet{.status = classroom::Status::graded,
                                   .grade = {.questions = {{.id = "doubled", .max_score = 3}}},
                                   .max_score = 3};
  classroom::ClassMarks marks{.labs = {"pool-rows"},
                              .students = {{.sheets = {sheet}}, {.sheets = {sheet}}}};
  classroom::apply_overrides(input, roster, marks);
  for (const auto& student : marks.students)
    require(student.score() >= 0 && student.score() <= 3, "the score is in range");
}
