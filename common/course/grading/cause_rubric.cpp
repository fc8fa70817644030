// Grades an explanation: the right box, and claims that rule out each rival.

#include <algorithm>

#include "course/grading/rubric.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

using Effect = ClaimVerdict::Effect;

struct Rival {
  const Cause* cause;
  std::vector<Supposition>
      suppositions;  ///< Each case at each setting; the first at the one shown.
};

/// For each rival, which of its suppositions the evidence so far contradicts.
using Refuted = std::vector<std::vector<bool>>;

World as_printed(World world) {
  for (auto& [name, value] : world)
    value = Quantity::exactly(as_shown(value.median, value.unit), value.unit);
  return world;
}

std::string quoted(const Cause& cause) { return fmt::format("“{}”", cause.text); }

class CauseRubric final : public Rubric {
 public:
  CauseRubric(const Manifest& lab, const Question& asked, const Measurement& measurement)
      : Rubric(lab, asked),
        shown_(world_at(lab, measurement, asked.shown)),
        second_(world_at(lab, measurement, asked.second)),
        printed_(as_printed(shown_)),
        second_setting_(lab.pool ? "" : lab.describe(asked.second)) {
    for (const auto& cause : question().causes) place(lab, cause);
    if (right_ == nullptr) fail("none of its causes fits this measurement");
  }

  [[nodiscard]] int max_score() const override { return static_cast<int>(rivals_.size()); }
  [[nodiscard]] const Cause* right_cause() const override { return right_; }

 protected:
  int assess(const Names& spans, QuestionGrade& grade) const override {
    Refuted refuted;
    for (const auto& rival : rivals_) refuted.emplace_back(rival.suppositions.size());
    Names values_read;
    for (const auto& span : spans) {
      if (reader().is_attempt(span)) assess_span(span, grade, refuted, values_read);
    }
    if (!grade.attempted) {
      grade.feedback.emplace_back(
          "Not answered yet. Tick one cause, then write why, with comparisons in backticks that "
          "the other causes could not produce.");
      return 0;
    }
    if (!check_tick(grade)) return 0;
    if (values_read.size() > max_values_read) {
      grade.feedback.push_back(
          fmt::format("Your claims read {} values, and an answer may read {}. An explanation "
                      "chooses: keep the comparisons that tell the causes apart.",
                      values_read.size(), max_values_read));
      return 0;
    }
    if (std::ranges::count(grade.answer.text, '`') % 2 == 1) {
      grade.feedback.emplace_back("A backtick has no partner. Put one at each end of every claim.");
    } else if (grade.claims.empty()) {
      grade.feedback.push_back(missing_claims(grade.answer.text));
    }
    int points = 0;
    for (std::size_t i = 0; i < rivals_.size(); ++i) {
      const auto standing = std::ranges::find(refuted[i], false);
      if (standing == refuted[i].end()) {
        ++points;
      } else {
        grade.feedback.push_back(
            still_standing(rivals_[i], static_cast<std::size_t>(standing - refuted[i].begin())));
      }
    }
    return points;
  }

 private:
  void place(const Manifest& lab, const Cause& cause) {
    Rival rival{.cause = &cause, .suppositions = {}};
    int settings_fitted = 0;
    for (const World* world : {&shown_, &second_}) {
      bool fits = false;
      for (const auto& predictions : cause.cases) {
        fits |= rival.suppositions.emplace_back(suppose(lab, predictions, *world)).changed.empty();
      }
      settings_fitted += fits ? 1 : 0;
    }
    if (settings_fitted == 1)
      fail("cause `{}` fits this measurement at one setting only", cause.id);
    if (settings_fitted == 0) {
      rivals_.push_back(std::move(rival));
    } else if (const Cause* other = std::exchange(right_, &cause)) {
      fail("causes `{}` and `{}` both fit this measurement", other->id, cause.id);
    }
  }

  void assess_span(const std::string& span, QuestionGrade& grade, Refuted& refuted,
                   Names& values_read) const {
    try {
      const Expression claim = reader().read(span);
      if (!claim.is_claim()) fail("This is a number. Compare it with something.");
      for (const auto& name : claim.names()) {
        if (is_measured(name) && !has(values_read, name)) values_read.push_back(name);
      }
      for (const auto* part : claim.parts()) grade.claims.push_back(verdict(*part, refuted));
    } catch (const Error& error) {
      grade.claims.push_back({span, Effect::unreadable, error.what()});
    }
  }

  ClaimVerdict verdict(const Expression& claim, Refuted& refuted) const {
    const Truth truth = judge(claim, shown_);
    if (truth == Truth::undefined) {
      return {claim.text, Effect::unreadable,
              "This divides zero by zero. Compare the values directly."};
    }
    if (truth == Truth::no && !is_rounded_copy(claim))
      return {claim.text, Effect::wrong, why_false(claim)};
    if (truth == Truth::no || judge(claim, second_) != Truth::yes)
      return {claim.text, Effect::copied, why_not_evidence(claim)};
    Names against;
    for (std::size_t i = 0; i < rivals_.size(); ++i) {
      std::size_t hits = 0;
      for (std::size_t j = 0; j < refuted[i].size(); ++j) {
        if (judge(claim, rivals_[i].suppositions[j].world) != Truth::no) continue;
        refuted[i][j] = true;
        ++hits;
      }
      if (hits == 0) continue;
      against.push_back(
          hits == refuted[i].size()
              ? "rules out " + quoted(*rivals_[i].cause)
              : fmt::format("goes some way against {}, which a wider margin would rule out",
                            quoted(*rivals_[i].cause)));
    }
    if (against.empty()) return {claim.text, Effect::idle, why_idle(claim)};
    return {claim.text, Effect::evidence, fmt::format("True, and it {}.", join(against, " and "))};
  }

  // Tables round, so a number copied from one can be false of the measurement itself.
  [[nodiscard]] bool is_rounded_copy(const Expression& claim) const {
    return !claim.numbers().empty() && judge(claim, printed_) == Truth::yes;
  }

  static bool nearly_holds(const Expression& claim, const World& world) {
    return claim.operation == Operation::equal &&
           about_equal(evaluate(claim.operands[0], world), evaluate(claim.operands[1], world));
  }

  [[nodiscard]] std::string why_false(const Expression& claim) const {
    const std::string sides = describe_sides(claim, shown_);
    return fmt::format(
        "False, and costs a point{}{}. {}", sides.empty() ? "" : ": ", sides,
        nearly_holds(claim, shown_)
            ? "For “within 10%”, write `~=`."
            : "If you mean that a wrong cause predicts this, write `not (…)` around it.");
  }

  [[nodiscard]] std::string why_not_evidence(const Expression& claim) const {
    const std::string where = second_setting_.empty() ? "another size"
                                                      : fmt::format("{}, where {}", second_setting_,
                                                                    describe_sides(claim, second_));
    std::string_view advice = "Leave more room, or find a rule that holds at both.";
    if (!claim.numbers().empty())
      advice = "Compare a value with another value, or with the parameters, instead of quoting it.";
    if (nearly_holds(claim, second_)) advice = "For “within 10%”, write `~=`.";
    return fmt::format(
        "True of the numbers shown, but not at {}. So it neither earns nor costs. {}", where,
        advice);
  }

  // A claim about the right value may only be too weak.
  [[nodiscard]] std::string why_idle(const Expression& claim) const {
    for (const auto& rival : rivals_) {
      const Supposition& supposed = rival.suppositions[0];
      const auto moved = std::ranges::find_if(
          supposed.changed, [&](const auto& name) { return has(claim.names(), name); });
      if (moved == supposed.changed.end() || claim.operation < Operation::less) continue;
      return fmt::format(
          "True, but it would also be true under {}, where `{}` would be {}. Say by how much, as "
          "in `a > 10 * b`.",
          quoted(*rival.cause), *moved,
          format_number(supposed.world.at(*moved).median, shown_.at(*moved).unit));
    }
    return "True, but none of the other causes says otherwise, so it rules none of them out.";
  }

  bool check_tick(QuestionGrade& grade) const {
    const Names& ticked = grade.answer.ticked;
    if (ticked.size() != 1) {
      grade.feedback.emplace_back(
          ticked.empty()
              ? "No cause is ticked. Tick the one that fits the numbers."
              : "More than one cause is ticked. Only one fits the numbers: keep that one.");
      return false;
    }
    const auto rival =
        std::ranges::find(rivals_, ticked[0], [](const Rival& r) { return r.cause->id; });
    if (rival == rivals_.end()) return ticked[0] == right_->id;
    const Supposition& supposed = rival->suppositions[0];
    const std::string& name = supposed.changed[0];
    const Quantity& measured = shown_.at(name);
    grade.wrong_cause = rival->cause->text;
    grade.feedback.push_back(
        fmt::format("The numbers contradict the cause you ticked. It predicts that `{}` is {}{}, "
                    "but the GPU measured {}. Which cause would give that?",
                    name, rival->cause->cases.size() > 1 ? "something like " : "",
                    format_number(supposed.world.at(name).median, measured.unit),
                    format_number(measured.median, measured.unit)));
    return false;
  }

  [[nodiscard]] std::string missing_claims(std::string_view text) const {
    if (contains(text, "|") || contains(text, "█")) {
      return "A table is not an explanation. Pick the values that matter, and compare them between "
             "backticks.";
    }
    return fmt::format(
        "{} A claim is a comparison with a backtick at each end. The backtick key is usually under "
        "Esc.",
        reader().is_attempt(text) && !contains(text, "`")
            ? "The cause is right, but your comparison is not marked as a claim."
            : "The cause is right, but there is no claim yet.");
  }

  static std::string still_standing(const Rival& rival, std::size_t supposition) {
    return fmt::format(
        "Not ruled out yet: {}. What would `{}` be if that were so? Add a claim that shows it is "
        "not.",
        quoted(*rival.cause), rival.suppositions[supposition].changed[0]);
  }

  World shown_;
  World second_;
  World printed_;
  std::string second_setting_;  ///< Empty in a pool, whose other size is not shown.
  const Cause* right_ = nullptr;
  std::vector<Rival> rivals_;
};

}  // namespace

std::unique_ptr<Rubric> cause_rubric(const Manifest& lab, const Question& question,
                                     const Measurement& measurement) {
  return std::make_unique<CauseRubric>(lab, question, measurement);
}

}  // namespace cuwhy::course
