// Sum 2 GiB. Nothing is wrong. `fixed` doubles the loads of each thread, and should change nothing.

#include "report.cuh"

template <int LOADS>
__global__ void total(const float4* __restrict__ in, float* __restrict__ out) {
  __shared__ float partial[8];
  const float4* mine = in + (size_t)blockIdx.x * 256 * LOADS + threadIdx.x;
  float4 v[LOADS];
#pragma unroll
  for (int j = 0; j < LOADS; j++) v[j] = mine[j * size_t{256}];
  float sum = 0;
#pragma unroll
  for (int j = 0; j < LOADS; j++) sum += (v[j].x + v[j].y) + (v[j].z + v[j].w);
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffffu, sum, step);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < 8; w++) sum += partial[w];
    out[blockIdx.x] = sum;
  }
}

int main(int argc, char** argv) {
  const bool fixed = is_fixed(argc, argv);
  const unsigned n = 1u << 27;
  const float4* in = (const float4*)filled<float>((size_t)4 * n);
  float* out = filled<float>(n / 256 / 8);
  timed(500, [&] {
    if (fixed)
      total<16><<<n / 256 / 16, 256>>>(in, out);
    else
      total<8><<<n / 256 / 8, 256>>>(in, out);
  });
}
