// Add a bias to each channel of a tensor whose sizes are arguments. Fixed: they are constants.

#include "report.cuh"

template <bool known>
__global__ void add_bias(float* values, const float* bias, size_t width, size_t height,
                         size_t channels) {
  if (known) width = height = channels = 96;
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  const size_t x = i % width, y = i / width % height, channel = i / width / height % channels;
  values[i] = bias[channel] + bias[x] + bias[y];
}

int main(int argc, char** argv) {
  const size_t n = size_t{96} * 96 * 96 * 64;
  float *values = filled<float>(n), *bias = filled<float>(96);
  const auto kernel = is_fixed(argc, argv) ? add_bias<true> : add_bias<false>;
  timed(50, [&] { kernel<<<n / 256, 256>>>(values, bias, 96, 96, 96); });
}
