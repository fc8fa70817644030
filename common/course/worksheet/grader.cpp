#include "course/worksheet/grader.hpp"

#include <algorithm>

#include "support/fail.hpp"

namespace cuwhy::course {

const SheetRubric& Grader::rubric(const Lab& lab, const std::string& recording) {
  const std::pair key{lab.manifest.name, recording};
  if (const auto known = rubrics_.find(key); known != rubrics_.end()) return known->second;
  return rubrics_
      .try_emplace(key, lab.manifest, measure_ ? measure_(lab) : lab.recording(recording))
      .first->second;
}

SheetGrade Grader::grade(const Sheet& sheet) {
  const Lab& lab = course_.lab(sheet.lab);
  if (lab.manifest.pool)
    fail(
        "this sheet is part of an assignment. Only the instructor can grade it, with `cuwhy "
        "grade`");
  SheetGrade grade = rubric(lab, sheet.recording).grade(read_answers(sheet, lab.manifest));
  grade.basis =
      fmt::format("{} {}", measure_ ? "a live measurement on" : "the recording from", grade.basis);
  return grade;
}

std::vector<SheetGrade> Grader::grade_file(const Path& file) {
  const std::string bytes = read_file(file, max_worksheet_bytes);
  return at_place(file.string(), [&] {
    std::vector<SheetGrade> grades;
    for (const auto& sheet : read_sheets(bytes))
      grades.emplace_back(grade(sheet)).file = file.string();
    return grades;
  });
}

SheetGrade Grader::progress(const Lab& lab, const Path& folder) {
  const Path file = worksheet_path(lab, folder);
  if (!exists(file))
    return rubric(lab, lab.manifest.recording)
        .grade(std::vector<Answer>(lab.manifest.questions.size()));
  const auto grades = grade_file(file);
  const auto own = std::ranges::find(grades, lab.manifest.name, &SheetGrade::lab);
  if (own == grades.end()) fail("{}: this is the worksheet of {}", file.string(), grades[0].lab);
  return *own;
}

Path worksheet_path(const Lab& lab, const Path& folder) {
  const Path usual = folder / (lab.manifest.name + ".md");
  // Notepad adds .txt to a name that it does not know.
  const Path from_notepad = usual.string() + ".txt";
  return !exists(usual) && exists(from_notepad) ? from_notepad : usual;
}

}  // namespace cuwhy::course
