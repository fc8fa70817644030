#pragma once

#include "claim/evaluate.hpp"
#include "course/labs/manifest.hpp"

namespace cuwhy::course {

/// What claims can read at one setting. Throws, listing the settings there are, if it is absent.
World world_at(const Manifest& lab, const Measurement& measurement, const Setting& setting);

/// The point at this setting. Throws, listing the settings there are, if it is absent.
const Point& point_at(const Measurement& measurement, const Setting& setting);

/// The world as it would be under one case of a cause.
struct Supposition {
  World world;
  Names changed;  ///< The values that differ from the measurement: none if the cause holds.
};

Supposition suppose(const Manifest& lab, const std::vector<Prediction>& predictions, World world);

}  // namespace cuwhy::course
