// Applies a leaky ReLU to two million floats with a grid-stride loop in 16 blocks.
// With any argument the grid is sized to the data.
#include <stdio.h>
__global__ void relu(const float* x, float* y, const unsigned n) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    y[i] = fmaxf(x[i], 0.01f * x[i]);
}
int main(int argc, char**) {
  const unsigned n = 1 << 21, blocks = argc > 1 ? n / 512 : 16;
  float *x, *y, first = 0;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&y, n * sizeof(float));
  cudaMemset(x, 0xbf, n * sizeof(float));
  relu<<<blocks, 512>>>(x, y, n);
  cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
  printf("y[0] = %f\n", first);
  return 0;
}
