// Four kernels in which the threads of a warp do different amounts of work.

#include <cuwhy/lab.hpp>

namespace ragged {
// [ragged]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int trips = steps + threadIdx.x % 4;
  float x = 1;
#pragma unroll 1
  for (int k = 0; k < trips; ++k) x = fmaf(x, 0.5F, a[i + k]);
#pragma unroll 1
  for (int k = threadIdx.x % 2; k < steps; k += 2) out[i * steps + k] = x;
}
// [/ragged]
}  // namespace ragged

namespace alternating {
// [alternating]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x % 4 == 0) {
#pragma unroll 1
    for (int k = 1; k < steps; ++k) out[i * steps + k] = fmaf(a[i + k], 0.5F, 1);
  } else {
#pragma unroll 1
    for (int k = 0; k < steps; k += 2) out[i * steps + k] = a[i + k] + b[i + k];
  }
}
// [/alternating]
}  // namespace alternating

namespace threshold {
// [threshold]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 40) {
#pragma unroll 1
    for (int k = 0; k < steps; ++k) out[i * steps + k] = fmaf(a[i + k], b[i + k], 1);
  } else {
#pragma unroll 1
    for (int k = 0; k < steps; k += 3) out[i * steps + k] = fmaf(a[i + k], 0.5F, 1);
  }
}
// [/threshold]
}  // namespace threshold

namespace straggler {
// [straggler]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 32) return;
  const int trips = threadIdx.x == 50 ? steps : 3;
  float x = b[i];
#pragma unroll 1
  for (int k = 0; k < trips; ++k) {
    x = fmaf(a[i + k], b[i + k + 1], x);
    out[i * steps + k] = x;
  }
}
// [/straggler]
}  // namespace straggler

static void set_up(cuwhy::Bench& bench) {
  const int grid = bench["grid"];
  const int block = bench["block"];
  const int steps = bench["steps"];
  const std::size_t size = std::size_t{1} * grid * block * steps;
  const auto a = bench.input(cuwhy::random_floats(size, 1));
  const auto b = bench.input(cuwhy::random_floats(size, 2));
  const auto out = bench.output<float>(size);
  const auto add = [&](const char* name, auto second) {
    bench.variant(name, [=] {
      // [launch]
      second<<<grid, block>>>(a, b, out, steps);
      // [/launch]
    });
  };
  add("ragged", ragged::second);
  add("alternating", alternating::second);
  add("threshold", threshold::second);
  add("straggler", straggler::second);
}

int main(int argc, char** argv) { return cuwhy::run_lab(argc, argv, set_up); }
