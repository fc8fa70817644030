// Times how fast the GPU runs Newton's iteration for square roots.
#include <stdio.h>
#include <stdlib.h>

__global__ void newton(const float* values, unsigned n, int iterations) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float a = values[i], root = a;
  for (int k = 0; k < iterations; k++) root = 0.5f * (root + a / root);
}

int main() {
  const unsigned n = 1u << 23;
  const int iterations = 1000, runs = 10;
  float* values = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) values[i] = (float)(i + 1);
  float* dValues;
  cudaMalloc(&dValues, n * sizeof(float));
  cudaMemcpy(dValues, values, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  newton<<<n / 256, 256>>>(dValues, n, iterations);  // warm-up
  cudaEventRecord(start);
  for (int r = 0; r < runs; r++) newton<<<n / 256, 256>>>(dValues, n, iterations);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0.0f;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%.1f billion iterations a second\n", 1e-6 * n * iterations * runs / ms);
  cudaFree(dValues);
  free(values);
  return 0;
}
