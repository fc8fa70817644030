#pragma once

#include "course/labs/course.hpp"

namespace cuwhy::course {

struct RecordOptions {
  std::string name{};  ///< If empty, the GPU's.
  bool replace = false;
};

struct Recorded {
  Path file;
  std::size_t settings;
  std::string unsettled;  ///< Why a question has no one right answer on this GPU; empty if all do.
};

/// "NVIDIA H100 80GB HBM3" gives "h100", "NVIDIA H100 PCIe" gives "h100-pcie".
std::string recording_name(std::string_view gpu);

/// Measures the lab's whole sweep on this GPU and saves it. Worksheets that are already handed out
/// name their recording, so one that exists is kept, with an Error, unless `replace` is set.
Recorded record_lab(const Lab& lab, const RecordOptions& options);

}  // namespace cuwhy::course
