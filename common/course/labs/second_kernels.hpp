#pragma once

#include <mutex>

#include "course/labs/course.hpp"
#include "course/labs/world.hpp"

namespace cuwhy::course {

/// The lab whose kernels a pool asks students to predict. Each of its variants at each setting is
/// one run, and a student's draw picks one of those. A draw may be any number.
class SecondKernels {
 public:
  /// Throws if the lab has no `working`, or does not mark the source of each variant.
  explicit SecondKernels(Lab lab);

  [[nodiscard]] const Lab& lab() const { return lab_; }
  [[nodiscard]] std::size_t runs() const { return listings_.size() * sweep_.size(); }

  [[nodiscard]] const VariantSpec& variant(std::uint64_t draw) const;
  [[nodiscard]] const Setting& setting(std::uint64_t draw) const;
  [[nodiscard]] const std::string& listing(std::uint64_t draw) const;

  /// What was measured at this draw's setting. The first call reads the recording, and throws if
  /// that is missing or does not cover the sweep.
  [[nodiscard]] const World& world(std::uint64_t draw) const;

 private:
  Lab lab_;
  std::vector<Setting> sweep_;
  Names listings_;
  mutable std::mutex reading_;
  mutable std::vector<World> worlds_;
};

/// How many different runs a prediction may be about.
std::size_t unseen_runs(const Manifest& lab, const Question& question);

/// The lab with `given` and `listing` set, in each prediction, for the run that `draw` picks.
Manifest with_unseen_run(Manifest lab, std::uint64_t draw);

}  // namespace cuwhy::course
