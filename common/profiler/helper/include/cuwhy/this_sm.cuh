#pragma once

namespace cuwhy {

/// The number of the SM that the calling thread is on. See Variant::placed_by.
__device__ inline int this_sm() {
  int sm = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  return sm;
}

}  // namespace cuwhy
