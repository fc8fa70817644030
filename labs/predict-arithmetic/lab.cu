// Four kernels in which some of the arithmetic on floats is done on doubles.

#include <cuwhy/lab.hpp>

namespace literals {
// [literals]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i];
  for (int k = 0; k < steps; ++k) {
    x = x * 0.3F + a[i + k + 1];
    x = x * 0.3 + b[i + k];
    x = x * 0.7F + 1;
  }
  for (int k = 0; k < steps; k += 3) x += 0.1;
  x = x * 0.9 + 1;
  out[i] = x * x + 0.5F;
}
// [/literals]
}  // namespace literals

namespace variables {
// [variables]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const double weight = 0.3;
  float x = a[i];
  double total = b[i];
  for (int k = 1; k < steps; ++k) {
    x = x * 0.7F + a[i + k];
    total += x;
    total += b[i + k];
  }
  for (int k = 0; k < steps; k += 2) x = x * weight + b[i + k];
  out[i] = total + x;
}
// [/variables]
}  // namespace variables

namespace choice {
// [choice]
__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x % 4 == 3) return;
  float x = a[i];
  for (int k = 2; k < steps; ++k) {
    x += a[i + k] > 0.5F ? b[i + k] : 0.1;
    x = x * 0.3F + 2;
    x = x * b[i + k + 1] + 1;
  }
  for (int k = 0; k < steps; k += 4) x = 0.7 * x + a[i + k];
  out[i] = x;
}
// [/choice]
}  // namespace choice

namespace function {
// [function]
__device__ double blend(double x, double y) { return x * 0.3 + y; }

__global__ void second(const float* a, const float* b, float* out, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto bias = 0.1;
  float x = a[i];
  for (int k = 0; k <= steps; ++k) {
    x = blend(x, b[i + k]);
    x = x * 0.7F + a[i + k + 1];
    x = blend(x, 2);
  }
  for (int k = 0; k < steps; k += 2) {
    x = x + bias;
    x = x * b[i + k] + 1;
  }
  out[i] = x;
}
// [/function]
}  // namespace function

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
  add("literals", literals::second);
  add("variables", variables::second);
  add("choice", choice::second);
  add("function", function::second);
}

int main(int argc, char** argv) { return cuwhy::run_lab(argc, argv, set_up); }
