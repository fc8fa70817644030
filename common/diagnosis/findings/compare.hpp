#pragma once

#include "diagnosis/account/kernel_account.hpp"
#include "diagnosis/findings/diagnose.hpp"

namespace cuwhy::diagnosis {

/// One of two things to compare: a whole measurement, or one kernel or variant of it.
struct Side {
  std::string title;
  Measurement measurement;
  std::string only{};
};

/// A value that differs by more than noise.
struct Change {
  std::string name;
  Quantity a;
  Quantity b;
  std::string meaning;
};

/// A part of A beside the same part of B.
struct Pair {
  const Run* a = nullptr;
  const Run* b = nullptr;
  Quantity a_time{};
  Quantity b_time{};
  bool all_launches = false;  ///< Whether a kernel's times are totals, and not those of one launch.
  int slower = -1;            ///< 0 for A, 1 for B, and -1 if the times are within noise.
  std::vector<Change> changes{};
  std::vector<Finding> causes{};  ///< The likeliest first. With no slower one, of how they differ.
  KernelAccount a_account{};
  KernelAccount b_account{};
};

/// It points into the two sides and the rules.
struct Comparison {
  std::vector<Finding> failures_in_a;  ///< Refused launches and crashes, which void the times.
  std::vector<Finding> failures_in_b;
  std::optional<Pair> programs;  ///< If both sides are whole profiles.
  std::vector<Pair> kernels;     ///< The largest difference in time first.
  std::vector<const Run*> only_in_a;
  std::vector<const Run*> only_in_b;
};

/// Their spreads are apart, and they differ by over 10%; two times also by over 1 µs.
bool beyond_noise(const Quantity& a, const Quantity& b);

Comparison compare(const Side& a, const Side& b, const Rules& rules);

}  // namespace cuwhy::diagnosis
