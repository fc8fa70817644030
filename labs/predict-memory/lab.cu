// Four kernels whose warps spread over sectors and banks in different ways.

#include <cuwhy/lab.hpp>

namespace shifted {
// [shifted]
__global__ void second(const float* in, float* out, float* more, int stride, int pitch) {
  __shared__ float tile[768];
  for (int k = threadIdx.x; k < 768; k += 96) tile[k] = k;
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  float x = in[i * stride] + in[i + 3];
  for (int k = 0; k < 3; ++k) x += tile[lane * pitch + k];
  x += tile[lane + 700];
  out[2 * i] = x;
  more[i * stride] = x;
}
// [/shifted]
}  // namespace shifted

namespace pairs {
// [pairs]
__global__ void second(const float* in, float* out, float* more, int stride, int pitch) {
  __shared__ float tile[768];
  for (int k = threadIdx.x; k < 768; k += 96) tile[k] = k;
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  float x = in[i * stride] + in[i * stride + 1] + in[i / 4];
  x += tile[lane * pitch] + tile[700] + tile[2 * lane + 1];
  out[i + 1] = x;
  more[i * (stride + 1)] = x;
}
// [/pairs]
}  // namespace pairs

namespace triples {
// [triples]
__global__ void second(const float* in, float* out, float* more, int stride, int pitch) {
  __shared__ float tile[768];
  for (int k = threadIdx.x; k < 768; k += 96) tile[k] = k;
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  float x = in[i / 2 * stride] + in[i + 6];
  x += tile[lane * pitch] + tile[lane * (pitch + 2) + 1] + tile[lane / 2 + 700];
  for (int k = 0; k < 3; ++k) out[3 * i + k] = x;
  more[i * stride] = x;
}
// [/triples]
}  // namespace triples

namespace short_warp {
// [short_warp]
__global__ void second(const float* in, float* out, float* more, int stride, int pitch) {
  __shared__ float tile[768];
  for (int k = threadIdx.x; k < 768; k += 96) tile[k] = k;
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  if (lane >= 24) return;
  float x = in[i * stride] + in[i + 4];
  x += tile[lane * pitch] + tile[lane * pitch + 1] + tile[4 * lane + 600];
  out[i] = x;
  more[2 * i * stride] = x;
}
// [/short_warp]
}  // namespace short_warp

static void set_up(cuwhy::Bench& bench) {
  const int grid = bench["grid"];
  const int stride = bench["stride"];
  const int pitch = bench["pitch"];
  const std::size_t size = std::size_t{96} * grid * (2 * stride + 3);
  const auto in = bench.input(cuwhy::random_floats(size));
  const auto out = bench.output<float>(size);
  const auto more = bench.output<float>(size);
  const auto add = [&](const char* name, auto second) {
    bench.variant(name, [=] {
      // [launch]
      second<<<grid, 96>>>(in, out, more, stride, pitch);  // Each array starts a sector.
      // [/launch]
    });
  };
  add("shifted", shifted::second);
  add("pairs", pairs::second);
  add("triples", triples::second);
  add("short_warp", short_warp::second);
}

int main(int argc, char** argv) { return cuwhy::run_lab(argc, argv, set_up); }
