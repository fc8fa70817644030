#pragma once

#include "course/grading/rubric.hpp"

namespace cuwhy::course {

/// Throws unless, for every run that a student may draw, the answer was measured and is
/// not on their sheet, and unless the answers differ between students.
void vet_prediction(const Manifest& lab, const Question& question, const Measurement& recording,
                    const Rubric& rubric);

}  // namespace cuwhy::course
