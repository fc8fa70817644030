#pragma once

#include <memory>

#include "course/grading/claims.hpp"
#include "course/grading/grade.hpp"
#include "course/labs/world.hpp"

namespace cuwhy::course {

constexpr std::size_t max_values_read = 10;
constexpr int formula_points = 2;

/// One question, set against one measurement, ready to grade any number of answers.
class Rubric {
 public:
  Rubric(const Manifest& lab, const Question& question) : question_(question), reader_(lab) {}
  Rubric(const Rubric&) = delete;
  Rubric& operator=(const Rubric&) = delete;
  virtual ~Rubric() = default;

  /// Throws if the measurement does not settle the question.
  static std::unique_ptr<Rubric> make(const Manifest& lab, const Question& question,
                                      const Measurement& measurement);

  [[nodiscard]] QuestionGrade grade(const Answer& answer) const;
  [[nodiscard]] virtual int max_score() const = 0;

  /// The cause that the measurement bears out; null for a formula question.
  [[nodiscard]] virtual const Cause* right_cause() const { return nullptr; }

 protected:
  /// Fills in the claims and the feedback, and returns the points earned before any are lost.
  virtual int assess(const Names& spans, QuestionGrade& grade) const = 0;

  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] const ClaimReader& reader() const { return reader_; }

 private:
  [[nodiscard]] QuestionGrade grade_spans(const Answer& answer, Names found) const;

  Question question_;
  ClaimReader reader_;
};

std::unique_ptr<Rubric> cause_rubric(const Manifest& lab, const Question& question,
                                     const Measurement& measurement);
std::unique_ptr<Rubric> formula_rubric(const Manifest& lab, const Question& question,
                                       const Measurement& measurement);

/// The rubrics for one worksheet.
class SheetRubric {
 public:
  SheetRubric(const Manifest& lab, const Measurement& measurement);

  /// `answers` has one entry for each question.
  [[nodiscard]] SheetGrade grade(const std::vector<Answer>& answers) const;
  [[nodiscard]] const Rubric& operator[](std::size_t question) const {
    return *rubrics_.at(question);
  }

 private:
  std::string lab_;
  std::string basis_;
  std::vector<std::unique_ptr<Rubric>> rubrics_;
};

}  // namespace cuwhy::course
