// Mixes 48 values per thread under launch bounds that allow only 32 registers.
// With any argument the launch bounds ask for two blocks per SM instead of eight.
#include <stdio.h>

template <int MIN_BLOCKS>
__global__ void __launch_bounds__(256, MIN_BLOCKS) mix(float* a, int iters) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float v[48], x = a[i], sum = 0;
#pragma unroll
  for (int k = 0; k < 48; k++) v[k] = x + (float)k;
  for (int it = 0; it < iters; it++) {
#pragma unroll
    for (int k = 0; k < 48; k++) v[k] = v[k] * 0.5f + v[(k + 1) % 48];
  }
#pragma unroll
  for (float k : v) sum += k;
  a[i] = sum;
}

int main(int argc, char**) {
  int n = 1 << 20;
  float* a;
  cudaMalloc(&a, n * sizeof(float));
  cudaMemset(a, 0, n * sizeof(float));
  if (argc > 1)
    mix<2><<<n / 256, 256>>>(a, 20);
  else
    mix<8><<<n / 256, 256>>>(a, 20);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
