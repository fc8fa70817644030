#include "classroom/assign/shown.hpp"

#include <fmt/format.h>

#include "course/labs/second_kernels.hpp"
#include "course/views/lab_tables.hpp"

namespace cuwhy::classroom {
namespace {

Shown make_shown(const Task& task, const Setting& setting, std::uint64_t unseen,
                 std::size_t index) {
  const course::Manifest lab = course::with_unseen_run(asked_at(task.manifest, setting), unseen);
  const course::Question& question = lab.questions[index];
  const course::Rubric& rubric = task.rubrics.at(setting)[index];
  Shown shown{.exhibit = exhibit_of(lab, question, task.measurement)};
  for (const auto& cause : question.causes) shown.causes.push_back({cause.id, cause.text});
  if (const course::Cause* right = rubric.right_cause()) shown.true_cause = right->id;
  if (const auto value = rubric.measured(unseen)) {
    // A prediction of bytes must be exact, and "97.4 KiB" would hide by how much it missed.
    shown.measured = value->unit == Unit::bytes ? format_number(value->median) + " B"
                                                : format_number(value->median, value->unit);
  }
  return shown;
}

}  // namespace

Exhibit exhibit_of(const course::Manifest& lab, const course::Question& question,
                   const Measurement& measurement) {
  if (question.is_prediction())
    return {.caption = "At " + format_setting(question.given), .code = question.listing};
  if (!question.formula.empty()) {
    return {.caption = "Measured on " + measurement.origin.gpu,
            .table = course::sweep_table(lab, measurement, {question.formula})};
  }
  return {.caption = fmt::format("Measured on {} at {}", measurement.origin.gpu,
                                 lab.describe(question.shown)),
          .table = course::values_table(lab, course::world_at(lab, measurement, question.shown))};
}

ShownSheet ShownQuestions::of(const Task& task, const Setting& setting,
                              std::uint64_t unseen) const {
  const course::SheetRubric* rubric = &task.rubrics.at(setting);
  ShownSheet sheet;
  const std::scoped_lock lock(making_);
  for (const auto& question : task.manifest.questions) {
    // A prediction depends on the unseen run alone, and any other question on the setting alone.
    auto& shown =
        made_[question.is_prediction()
                  ? Key{&question, nullptr, unseen % course::unseen_runs(task.manifest, question)}
                  : Key{&question, rubric, 0}];
    if (!shown) shown = std::make_shared<Shown>(make_shown(task, setting, unseen, sheet.size()));
    sheet.push_back(shown);
  }
  return sheet;
}

}  // namespace cuwhy::classroom
