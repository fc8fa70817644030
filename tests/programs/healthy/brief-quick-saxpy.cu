// One saxpy over a quarter of a million floats.
#include <stdio.h>
__global__ void saxpy(int n, float a, float* x, float* y) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) y[i] = a * x[i] + y[i];
}
int main() {
  const int n = 1 << 18;
  float *x, *y, first = 0;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&y, n * sizeof(float));
  cudaMemset(x, 0x3f, n * sizeof(float));
  cudaMemset(y, 0, n * sizeof(float));
  saxpy<<<(n + 255) / 256, 256>>>(n, 2.0f, x, y);
  cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
  printf("y[0] = %f\n", first);
  return 0;
}
