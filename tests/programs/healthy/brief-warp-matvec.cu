// A 4096x4096 matrix times a vector, one warp a row; lane 0 stores the row's result.
#include <stdio.h>
__global__ void matvec(const float* __restrict__ m, const float* __restrict__ x, float* y,
                       unsigned n) {
  unsigned row = blockIdx.x * blockDim.y + threadIdx.y;
  float s = 0;
#pragma unroll 8
  for (unsigned k = threadIdx.x; k < n; k += 32) s += m[row * n + k] * x[k];
  for (int d = 16; d > 0; d /= 2) s += __shfl_down_sync(0xffffffffu, s, d);
  if (threadIdx.x == 0) y[row] = s;
}
int main() {
  const unsigned n = 4096;
  const size_t line = n * sizeof(float);
  float *m, *x, *y, first = 0;
  cudaMalloc(&m, n * line);
  cudaMalloc(&x, line);
  cudaMalloc(&y, line);
  cudaMemset(m, 0x3c, n * line);
  cudaMemset(x, 0x3f, line);
  for (int r = 0; r < 100; r++) matvec<<<n / 4, dim3(32, 4)>>>(m, x, y, n);
  cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
  printf("y[0] = %f\n", first);
  return 0;
}
