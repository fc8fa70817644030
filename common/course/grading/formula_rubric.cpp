// Grades a formula: it must give the measured value at every setting of the sweep.

#include <algorithm>
#include <cmath>
#include <set>

#include "claim/rearrange.hpp"
#include "course/grading/formula.hpp"
#include "course/grading/rubric.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

using Effect = ClaimVerdict::Effect;

class FormulaRubric final : public ClaimRubric {
 public:
  FormulaRubric(const Manifest& lab, const Question& asked, const Measurement& measurement)
      : ClaimRubric(lab, asked), parameters_(lab.parameter_names()), given_(lab.claim_names()) {
    std::erase_if(given_, is_measured);
    for (const auto& setting : lab.sweep()) {
      const World& world = sweep_.emplace_back(setting, world_at(lab, measurement, setting)).second;
      if (world.at(asked.formula).varies())
        fail("`{}` varies between runs, so no formula gives it", asked.formula);
      results_.insert(world.at(asked.formula).median);
    }
  }

  [[nodiscard]] int max_score() const override { return formula_points; }

 protected:
  int assess(const Names& spans, QuestionGrade& grade) const override {
    for (const auto& attempt : formula_attempts(spans, question().formula, reader())) {
      grade.claims.push_back(attempt.formula
                                 ? verdict(attempt.span, *attempt.formula)
                                 : ClaimVerdict{attempt.span, Effect::unreadable, attempt.problem});
    }
    if (!has_right_formula(grade)) try_rearranging(spans, grade);
    if (grade.claims.empty() || !grade.attempted) {
      grade.feedback.push_back(fmt::format(
          "{} Between backticks, write `{} == …`, with arithmetic on {} in place of the dots.",
          grade.attempted ? "There is no formula yet." : "Not answered yet.", question().formula,
          join(parameters_, " and ")));
    }
    return has_right_formula(grade) ? formula_points : 0;
  }

 private:
  static bool has_right_formula(const QuestionGrade& grade) {
    return std::ranges::count(grade.claims, Effect::evidence, &ClaimVerdict::effect) > 0;
  }

  // Its verdict replaces the complaints about the equations that it was put together from.
  void try_rearranging(const Names& spans, QuestionGrade& grade) const {
    const auto attempt = rearranged_formula(spans, question().formula, given_);
    if (!attempt || !attempt->formula) return;
    const ClaimVerdict found = verdict(attempt->span, *attempt->formula);
    const bool judged = std::ranges::any_of(
        grade.claims, [](const auto& claim) { return claim.effect != Effect::unreadable; });
    if (judged && found.effect != Effect::evidence) return;
    std::erase_if(grade.claims, [](const auto& each) { return each.effect == Effect::unreadable; });
    grade.claims.push_back(found);
  }

  [[nodiscard]] bool fits(const Expression& formula) const {
    return std::ranges::all_of(sweep_, [&](const auto& point) {
      return equal(evaluate(formula, point.second), point.second.at(question().formula));
    });
  }

  // A formula that is wrong by one factor, or only slightly, is worth keeping.
  [[nodiscard]] std::string how_far_off(const Expression& formula) const {
    const auto measured = [&](const auto& point) { return point.second.at(question().formula); };
    const auto ratio = [&](const auto& point) {
      return Quantity::exactly(evaluate(formula, point.second).median / measured(point).median);
    };
    const Quantity first = ratio(sweep_.front());
    if (std::isnormal(first.median) && first.median > 0 &&
        std::ranges::all_of(sweep_,
                            [&](const auto& point) { return equal(ratio(point), first); })) {
      return fmt::format(", and is always {} times too {}",
                         format_number(std::max(first.median, 1 / first.median)),
                         first.median > 1 ? "large" : "small");
    }
    const bool close = std::ranges::all_of(sweep_, [&](const auto& point) {
      return about_equal(evaluate(formula, point.second), measured(point));
    });
    return close ? ", but never by more than 10%, so only a small part is missing" : "";
  }

  [[nodiscard]] ClaimVerdict verdict(const std::string& span, const Expression& formula) const {
    if (formula.names().empty()) {
      return {span, Effect::copied,
              fmt::format("This is one number, and the value changes. Write it in terms of {}.",
                          join(parameters_, " and "))};
    }
    const auto misses = [&](const auto& point) {
      return !equal(evaluate(formula, point.second), point.second.at(question().formula));
    };
    if (const auto miss = std::ranges::find_if(sweep_, misses);
        miss != sweep_.end() && !fits(with_whole_division(formula))) {
      const Quantity& measured = miss->second.at(question().formula);
      return {
          span, Effect::wrong,
          fmt::format(
              "At {} this gives {}, but the GPU measured {}. It is off at {} of the {} settings{}.",
              format_setting(miss->first),
              format_number(evaluate(formula, miss->second).median, measured.unit),
              format_number(measured.median, measured.unit), std::ranges::count_if(sweep_, misses),
              sweep_.size(), how_far_off(formula))};
    }
    if (formula.numbers().size() >= results_.size()) {
      return {span, Effect::idle,
              fmt::format("This fits, but with {} different numbers for {} results it is a table, "
                          "not a law. Find the shorter rule.",
                          formula.numbers().size(), results_.size())};
    }
    return {span, Effect::evidence,
            fmt::format("This gives the measured value at all {} settings.", sweep_.size())};
  }

  Names parameters_;
  Names given_;  ///< The parameters and the GPU facts.
  std::vector<std::pair<Setting, World>> sweep_;
  std::set<double> results_;
};

}  // namespace

std::unique_ptr<Rubric> formula_rubric(const Manifest& lab, const Question& question,
                                       const Measurement& measurement) {
  return std::make_unique<FormulaRubric>(lab, question, measurement);
}

}  // namespace cuwhy::course
