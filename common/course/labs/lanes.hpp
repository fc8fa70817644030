#pragma once

#include <array>

#include "course/labs/world.hpp"

namespace cuwhy::course {

constexpr std::int64_t floats_per_sector = 8;
constexpr std::int64_t banks = 32;

/// Where the lanes of one warp point during one access, by the manifest's rule.
struct LanePattern {
  std::string variant;
  std::array<std::int64_t, 32> index{};  ///< Of the float that each lane touches.
  std::size_t cost = 0;                  ///< Sectors touched, or passes through the banks.
  double measured = 0;                   ///< The same, as the GPU counted it.
};

/// One pattern for each variant that has a rule.
std::vector<LanePattern> lane_patterns(const Manifest& lab, World world);

}  // namespace cuwhy::course
