#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace cuwhy::course {

/// What a student wrote under one question.
struct Answer {
  Names ticked{};  ///< Cause ids.
  std::string text{};
  Names faults{};  ///< Damage to the sheet, such as a lost heading.
  Names unread{};  ///< Writing that may be a tick or a claim, but could not be read as one.
};

struct ClaimVerdict {
  enum class Effect {
    evidence,    ///< It helps to rule out a wrong cause, or is a right formula or prediction.
    idle,        ///< True, but it earns nothing.
    copied,      ///< True only of the numbers shown, in a way that earns nothing.
    wrong,       ///< False: it costs a point.
    unreadable,  ///< It neither earns nor costs.
  };
  std::string claim;
  Effect effect = Effect::idle;
  std::string feedback;
};

struct QuestionGrade {
  std::string id{};
  std::string ask{};
  int score = 0;
  int max_score = 0;
  bool attempted = false;
  std::string wrong_cause{};  ///< The text of the one cause ticked, if it does not hold.
  std::string measured{};  ///< The value that a prediction should give. For the instructor alone.
  Answer answer{};
  std::vector<ClaimVerdict> claims{};
  Names feedback{};  ///< What to do next.
};

struct SheetGrade {
  std::string lab{};
  std::string file{};
  std::string basis{};  ///< The measurement that it was graded against, in words.
  std::vector<QuestionGrade> questions{};

  [[nodiscard]] int score() const;
  [[nodiscard]] int max_score() const;
};

std::string_view effect_name(ClaimVerdict::Effect effect);

}  // namespace cuwhy::course
