#pragma once

#include <span>
#include <string>
#include <string_view>

#include "measurement/quantity.hpp"
#include "support/text.hpp"

namespace cuwhy {

/// The one definition of a short name such as `global_loads`.
struct NameEntry {
  std::string_view name{};
  std::string_view meaning{};
  Unit unit = Unit::count;
  bool varies = false;
  std::string_view metric{};  ///< Empty unless it is a counter.
  bool patched = false;       ///< It comes from a run with counting code patched into the kernel.
  std::string_view gb20x_metric{};  ///< Where consumer Blackwell chips differ.
  std::string_view cudaprof{};
  std::string_view nvprof{};

  [[nodiscard]] std::string metric_on(std::string_view chip) const;

  /// A value of its metric in our unit. CUPTI gives nanoseconds and percentages.
  [[nodiscard]] double from_metric(double value) const;

  /// One value for a run of several kernels, from the value of each.
  [[nodiscard]] double over_kernels(std::span<const double> values) const;
};

std::span<const NameEntry> value_names();
std::span<const NameEntry> fact_names();

const NameEntry* find_name(std::string_view name);

/// Throws, with a suggestion, if there is no such name.
const NameEntry& name_entry(std::string_view name);

/// The CUPTI metrics behind those of `values` that are counters.
Names metrics_for(const Names& values, std::string_view chip);

}  // namespace cuwhy
