#include "course/authoring/vet_prediction.hpp"

#include <algorithm>
#include <set>

#include "arithmetic/items.hpp"
#include "course/labs/second_kernels.hpp"
#include "course/worksheet/worksheet.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

// The largest shares of a class, in percent, for which one guess may be right.
constexpr std::size_t most_sharing_a_number = 15;
constexpr std::size_t most_sharing_a_product = 30;

/// One run that a student may be asked about.
struct DrawnRun {
  std::string name;
  Setting given;
  std::string listing;
  Quantity measured;
};

std::vector<DrawnRun> every_run(const Manifest& lab, const Question& question,
                                const Rubric& rubric) {
  std::vector<DrawnRun> runs;
  for (std::size_t draw = 0; draw < unseen_runs(lab, question); ++draw) {
    const SecondKernels* kernels = lab.second_kernels.get();
    const Setting& given = kernels != nullptr ? kernels->setting(draw) : question.unseen[draw];
    const std::string value = kernels != nullptr
                                  ? kernels->variant(draw).name + "." + question.value.name
                                  : question.predict;
    runs.push_back({fmt::format("`{}` at {}", value, format_setting(given)), given,
                    kernels != nullptr ? kernels->listing(draw) : "",
                    rubric.measured(draw).value_or(Quantity{})});
    if (kernels == nullptr) continue;
    const Quantity worked =
        evaluate(kernels->lab().manifest.working.at(value), kernels->world(draw));
    if (!is_right_prediction(question, worked, runs.back().measured)) {
      fail("the working gives {} for {}, but the GPU measured {}",
           format_number(worked.median, question.value.unit), runs.back().name,
           format_number(runs.back().measured.median, question.value.unit));
    }
  }
  return runs;
}

void check_measured(const Question& question, const DrawnRun& run) {
  const Quantity& measured = run.measured;
  if (measured.varies() && question.within == 0)
    fail("{} varies between runs, so the question needs `within`", run.name);
  if (!(measured.median > 0)) fail("{} is 0, which anyone would guess", run.name);
}

// What every student's sheet has, and in a pool what anyone's table has.
std::vector<Quantity> shared_numbers(Manifest lab, const Measurement& recording) {
  for (auto& question : lab.questions) {
    question.given.clear();
    question.listing.clear();
  }
  std::set<std::pair<double, Unit>> different;
  for (const auto& setting : lab.pool ? lab.sweep() : std::vector{lab.shown}) {
    if (lab.pool) {
      lab.shown = setting;
      for (auto& question : lab.questions) question.shown = setting;
    }
    for (const auto& number : numbers_in(write_worksheet(lab, recording)))
      different.emplace(number.median, number.unit);
  }
  std::vector<Quantity> numbers;
  numbers.reserve(different.size());
  for (const auto& [value, unit] : different) numbers.push_back(Quantity::exactly(value, unit));
  return numbers;
}

void check_not_on_sheet(const Question& question, const DrawnRun& run,
                        std::vector<Quantity> printed) {
  // A count in the table is not a time, though a parameter of this run may be.
  if (run.measured.unit == Unit::seconds)
    std::erase_if(printed, [](const Quantity& number) { return number.unit == Unit::count; });
  std::ranges::copy(numbers_in(run.listing), std::back_inserter(printed));
  for (const auto& entry : run.given)
    printed.push_back(Quantity::exactly(static_cast<double>(entry.second)));
  for (const auto& number : printed) {
    if (is_right_prediction(question, number, run.measured))
      fail("{} can be copied from the sheet, which has {}", run.name,
           format_number(number.median, number.unit));
  }
}

// The most runs for which one factor, times the product of these parameters, is right.
std::size_t most_alike(const Question& question, const std::vector<DrawnRun>& runs,
                       const Names& parameters) {
  std::vector<double> factors;
  for (const auto& run : runs) {
    double& factor = factors.emplace_back(run.measured.median);
    for (const auto& name : parameters) factor /= static_cast<double>(run.given.at(name));
  }
  std::ranges::sort(factors);
  const double tolerance = question.within / 100.0 + 1e-9;
  std::size_t most = 0;
  for (auto first = factors.begin(); first != factors.end(); ++first) {
    const auto end =
        std::upper_bound(first, factors.end(), *first * (1 + tolerance) / (1 - tolerance));
    most = std::max(most, static_cast<std::size_t>(end - first));
  }
  return most;
}

void check_differs(const Manifest& lab, const Question& question,
                   const std::vector<DrawnRun>& runs) {
  if (!lab.second_kernels) {
    if (runs.size() < 2 || most_alike(question, runs, {}) > 1)
      fail("`at` should list two or more settings, each with its own answer");
    return;
  }
  std::vector<Names> products(1);
  for (const auto& name : lab.second_kernels->lab().manifest.parameter_names()) {
    for (std::size_t i = 0, without = products.size(); i < without && without < 64; ++i) {
      products.push_back(products[i]);
      products.back().push_back(name);
    }
  }
  for (const auto& product : products) {
    const std::size_t share = 100 * most_alike(question, runs, product) / runs.size();
    const std::size_t most = product.empty() ? most_sharing_a_number : most_sharing_a_product;
    if (share <= most) continue;
    fail("one {} is right for {}% of students, and the limit is {}%",
         product.empty() ? "number" : "multiple of " + join(product, " * "), share, most);
  }
}

}  // namespace

void vet_prediction(const Manifest& lab, const Question& question, const Measurement& recording,
                    const Rubric& rubric) {
  at_place(fmt::format("question `{}`", question.id), [&] {
    const auto runs = every_run(lab, question, rubric);
    const auto shared = shared_numbers(lab, recording);
    for (const auto& run : runs) {
      check_measured(question, run);
      check_not_on_sheet(question, run, shared);
    }
    check_differs(lab, question, runs);
  });
}

}  // namespace cuwhy::course
