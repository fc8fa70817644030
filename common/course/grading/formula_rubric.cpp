// Grades a formula: it must give the measured value at every setting of the sweep.

#include <algorithm>
#include <cmath>
#include <set>

#include "course/grading/formula.hpp"
#include "course/grading/rubric.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

using Effect = ClaimVerdict::Effect;

class FormulaRubric final : public Rubric {
 public:
  FormulaRubric(const Manifest& lab, const Question& asked, const Measurement& measurement)
      : Rubric(lab, asked), parameters_(lab.parameter_names()) {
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
    if (grade.claims.empty() || !grade.attempted) {
      grade.feedback.push_back(fmt::format(
          "{} Between backticks, write `{} == …`, with arithmetic on {} in place of the dots.",
          grade.attempted ? "There is no formula yet." : "Not answered yet.", question().formula,
          join(parameters_, " and ")));
    }
    return std::ranges::count(grade.claims, Effect::evidence, &ClaimVerdict::effect) > 0
               ? formula_points
               : 0;
  }

 private:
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
    if (const auto miss = std::ranges::find_if(sweep_, misses); miss != sweep_.end()) {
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
  std::vector<std::pair<Setting, World>> sweep_;
  std::set<double> results_;
};

}  // namespace

std::unique_ptr<Rubric> formula_rubric(const Manifest& lab, const Question& question,
                                       const Measurement& measurement) {
  return std::make_unique<FormulaRubric>(lab, question, measurement);
}

}  // namespace cuwhy::course
