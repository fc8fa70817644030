#pragma once

#include "course/grading/grade.hpp"
#include "support/json.hpp"

namespace cuwhy::course {

Json grade_json(const QuestionGrade& question);
Json grade_json(const SheetGrade& sheet);

}  // namespace cuwhy::course
