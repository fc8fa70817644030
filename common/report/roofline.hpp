#pragma once

#include <string>
#include <vector>

namespace cuwhy {

/// A kernel under a roofline. Both axes are scaled by the GPU's peaks, so that kernels which use
/// different arithmetic units share one roof.
struct RooflinePoint {
  char letter = 'A';
  double arithmetic = 0;  ///< Its share of the peak of the arithmetic unit that it uses most.
  double dram = 0;        ///< Its share of the memory bus.
};

std::string roofline_text(const std::vector<RooflinePoint>& points);
std::string roofline_svg(const std::vector<RooflinePoint>& points);

}  // namespace cuwhy
