#pragma once

#include <optional>

#include "classroom/roster/roster.hpp"
#include "course/grading/grade.hpp"

namespace cuwhy::classroom {

constexpr int results_format = 1;

/// From best to worst. A wrong answer is `graded`: only that status has a mark of its own.
enum class Status { graded, missing, unreadable, unmeasured };

std::string_view status_name(Status status);

/// One student's result for one assigned lab.
struct SheetMark {
  Status status = Status::missing;
  std::string reason{};        ///< Why it is not graded.
  course::SheetGrade grade{};  ///< With no questions if there was no sheet to grade.
  int score = 0;
  int max_score = 0;
  Names overrides{};  ///< What the instructor changed, in words.

  /// Whether `score` is a mark: it is graded, or its status is one of `zeroed`.
  [[nodiscard]] bool counts(const Names& zeroed) const {
    return status == Status::graded || has(zeroed, status_name(status));
  }
};

struct StudentMarks {
  Student student{};
  bool late = false;
  std::vector<SheetMark> sheets{};  ///< In the assignment's order.
  Names notes{};                    ///< For a human to look at.

  [[nodiscard]] Status status() const;
  [[nodiscard]] int score() const;

  /// What goes in a gradebook: nothing unless every sheet counts.
  [[nodiscard]] std::optional<int> mark(const Names& zeroed) const;
};

/// Students whose words on one sheet are nearly the same.
struct LookAlikes {
  std::string lab;
  std::vector<std::size_t> students;
};

struct ClassMarks {
  std::string title{};
  Names labs{};
  int max_score = 0;
  Names zeroed{};  ///< The statuses that the instructor asked to count as no points.
  std::vector<StudentMarks> students{};
  Names strays{};
  std::vector<LookAlikes> look_alikes{};

  [[nodiscard]] std::size_t count(Status status) const;
};

}  // namespace cuwhy::classroom
