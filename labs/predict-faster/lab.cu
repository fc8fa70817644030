// Four kernels that each ask for work whose result is never stored.

#include <cuwhy/lab.hpp>

namespace unused_check {
// [unused_check]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = a[i];
  float check = b[i];
  for (int k = 0; k < steps; k += 2) {
    sum = fmaf(a[i + k + 1], b[i + k + 1], sum);
    check = fmaf(check, 0.5F, b[i + k + 2]);
    out[i * steps + k] = sum;
  }
}
// [/unused_check]
}  // namespace unused_check

namespace overwritten {
// [overwritten]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = 0;
  for (int k = 0; k < steps; ++k) x = fmaf(x, a[i + k], b[i + k]);
  x = a[i];
  for (int k = 3; k < steps; ++k) {
    x = fmaf(x, 0.5F, b[i + k]);
    out[i * steps + k] = fmaf(x, x, 1);
  }
}
// [/overwritten]
}  // namespace overwritten

namespace unused_sum {
// [unused_sum]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  float squares = 0;
  for (int k = 2; k < steps; ++k) {
    const float value = a[i + k];
    squares = fmaf(value, value, squares);
    sum = fmaf(value, b[i + k], sum);
  }
  for (int k = 0; k < steps; k += 3) out[i * steps + k] = squares;
  out[i * steps + 1] = 0;
}
// [/unused_sum]
}  // namespace unused_sum

namespace switched_off {
// [switched_off]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  constexpr bool report_error = false;
  float sum = b[i];
  float error = 0;
  for (int row = 0; row < steps; row += 4) {
    for (int k = 0; k < 5; ++k) {
      sum = fmaf(sum, 0.5F, a[i + 5 * row + k]);
      error = fmaf(sum, b[i + row + k + 1], error);
    }
    out[i * steps + row] = report_error ? error : sum;
  }
  out[i * steps + 1] = sum;
}
// [/switched_off]
}  // namespace switched_off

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
  add("unused_check", unused_check::second);
  add("overwritten", overwritten::second);
  add("unused_sum", unused_sum::second);
  add("switched_off", switched_off::second);
}

int main(int argc, char** argv) { return cuwhy::run_lab(argc, argv, set_up); }
