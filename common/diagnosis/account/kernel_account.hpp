#pragma once

#include <optional>

#include "diagnosis/profile/profile.hpp"

namespace cuwhy::diagnosis {

struct Share {
  std::string_view name;
  double value = 0;
};

/// What holds one kernel back, whether or not anything is wrong with it.
struct KernelAccount {
  std::vector<Share> units;   ///< Each unit's share of its peak, the nearest first.
  std::vector<Share> stalls;  ///< Shares of the warps' time, the largest first.
  /// The unit that is near its peak, or `latency` if none is. Empty if too little was counted.
  std::string_view bound;
  /// How many times faster the same work could be done, or 0 if that is not known.
  double headroom = 0;
  std::string_view occupancy_limit;  ///< Empty if it is not known.
  std::string verdict;               ///< The bound, in sentences.
  Names details;                     ///< More sentences: its rates, its warps and its waves.

  /// Its place under the roofline: the shares of the busiest arithmetic unit, and of DRAM.
  std::optional<double> arithmetic;
  double dram = 0;
};

/// `world` has the kernel's values, those that the rules derive from them, and the GPU's facts.
KernelAccount account_for(const World& world);

}  // namespace cuwhy::diagnosis
