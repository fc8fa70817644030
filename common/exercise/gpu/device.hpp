#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "exercise/judging/trial.hpp"

namespace cuwhy::exercise {

/// A compiled kernel on the GPU, with its `__device__` variables fresh.
/// If it faults or overruns, the GPU context is lost: this process says so and ends.
class LoadedKernel {
 public:
  LoadedKernel(const std::string& cubin, const std::string& name);

  [[nodiscard]] int registers() const { return registers_; }

  /// Launches it once on a copy of the trial's memory, and returns that memory afterwards.
  [[nodiscard]] const Trial::Memory& run(const Trial& trial) const;

 private:
  std::shared_ptr<CUlib_st> library_;
  cudaKernel_t kernel_ = nullptr;
  int registers_ = 0;
};

/// The start of what kernels have printed since the last call.
std::string take_printed();

}  // namespace cuwhy::exercise
