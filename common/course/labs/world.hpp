#pragma once

#include "claim/evaluate.hpp"
#include "course/labs/manifest.hpp"

namespace cuwhy::course {

/// The world at one setting: the number that each name in a claim stands for.
/// Throws, listing the settings there are, if it is absent.
World world_at(const Manifest& lab, const Measurement& measurement, const Setting& setting);

/// The point at this setting. Throws, listing the settings there are, if it is absent.
const Point& point_at(const Measurement& measurement, const Setting& setting);

/// The numbers as they would be if a cause were true.
struct Supposition {
  World world;
  Names changed;  ///< The values that differ from the measurement: none if the cause holds.
};

Supposition suppose(const Manifest& lab, const std::vector<Consequence>& consequences, World world);

}  // namespace cuwhy::course
