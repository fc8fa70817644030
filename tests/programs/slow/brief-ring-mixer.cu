// Mixes a ring of 40 floats in each thread, under launch bounds that ask for eight blocks an SM.
// With any argument the launch bounds leave the compiler the registers it needs.
#include <stdio.h>
template <int BLOCKS>
__global__ void __launch_bounds__(256, BLOCKS) mix(float* data, int rounds) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float v[40], x = data[i], sum = 0;
#pragma unroll
  for (int k = 0; k < 40; k++) v[k] = x + 0.01f * (float)k;
  for (int r = 0; r < rounds; r++) {
#pragma unroll
    for (int k = 0; k < 40; k++) v[k] = v[k] * v[(k + 7) % 40] + 0.1f;
  }
#pragma unroll
  for (float k : v) sum += k;
  data[i] = sum / 40.0f;
}
int main(int argc, char**) {
  const int n = 1 << 20;
  float *data, first = 0;
  cudaMalloc(&data, n * sizeof(float));
  cudaMemset(data, 0, n * sizeof(float));
  for (int r = 0; r < 3; r++) {
    if (argc > 1)
      mix<4><<<n / 256, 256>>>(data, 50);
    else
      mix<8><<<n / 256, 256>>>(data, 50);
  }
  cudaMemcpy(&first, data, sizeof first, cudaMemcpyDeviceToHost);
  printf("%f\n", first);
  return 0;
}
