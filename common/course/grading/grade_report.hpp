#pragma once

#include "course/grading/grade.hpp"
#include "report/terminal.hpp"

namespace cuwhy::course {

std::string grade_text(const QuestionGrade& question, const Style& style);
std::string grade_text(const SheetGrade& sheet, const Style& style);

/// The verdict on each claim and what to do next, as a list.
std::string grade_html(const QuestionGrade& question);

}  // namespace cuwhy::course
