// Runs 1000 saxpy steps and waits for the GPU after each.
// With any argument it waits once, after the last step.
#include <stdio.h>

__global__ void saxpy(int n, float a, float* x, float* y) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) y[i] = a * x[i] + y[i];
}

int main(int argc, char**) {
  int n = 1 << 22;
  float *x, *y;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&y, n * sizeof(float));
  cudaMemset(x, 0, n * sizeof(float));
  cudaMemset(y, 0, n * sizeof(float));
  for (int step = 0; step < 1000; step++) {
    saxpy<<<n / 256, 256>>>(n, 2.0f, x, y);
    if (argc == 1) cudaDeviceSynchronize();
  }
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
