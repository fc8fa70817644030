#include "course/grading/grade_report.hpp"
#include "course/worksheet/grader.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
  using namespace cuwhy;
  static course::Course course;
  static std::map<std::string, course::SheetRubric> rubrics;
  for (const auto& sheet : course::read_sheets(input)) {
    const course::Lab& lab = course.lab(sheet.lab);
    if (!rubrics.contains(sheet.lab)) rubrics.try_emplace(sheet.lab, lab.manifest, lab.recording());
    const course::SheetGrade grade =
        rubrics.at(sheet.lab).grade(course::read_answers(sheet, lab.manifest));
    require(grade.score() >= 0 && grade.score() <= grade.max_score(), "the score is in range");
    course::grade_text(grade, {});
    for (const auto& question : grade.questions)
      require(!contains(course::grade_html(question), "<script"), "answers stay text in HTML");
  }
}
