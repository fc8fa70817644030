// Integrates many independent chains of masses joined by springs, one chain per thread.
#include <stdio.h>
#include <stdlib.h>

#define MASSES 24

__global__ void __launch_bounds__(1024, 2) integrate(float* pos, unsigned n, int steps, float dt) {
  unsigned c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c >= n) return;
  float x[MASSES], v[MASSES];
#pragma unroll
  for (unsigned m = 0; m < MASSES; m++) {
    x[m] = pos[m * n + c];
    v[m] = 0.0f;
  }
  for (int s = 0; s < steps; s++) {
#pragma unroll
    for (int m = 1; m < MASSES - 1; m++) v[m] += dt * (x[m - 1] - 2.0f * x[m] + x[m + 1]);
#pragma unroll
    for (int m = 1; m < MASSES - 1; m++) x[m] += dt * v[m];
  }
#pragma unroll
  for (unsigned m = 0; m < MASSES; m++) pos[m * n + c] = x[m];
}

int main() {
  const unsigned n = 1u << 19;
  const size_t total = (size_t)n * MASSES;
  float* pos = (float*)malloc(total * sizeof(float));
  for (size_t i = 0; i < total; i++) pos[i] = (float)(i % 101) * 0.01f;
  float* dPos;
  cudaMalloc(&dPos, total * sizeof(float));
  cudaMemcpy(dPos, pos, total * sizeof(float), cudaMemcpyHostToDevice);
  for (int frame = 0; frame < 4; frame++) integrate<<<n / 1024, 1024>>>(dPos, n, 400, 0.01f);
  cudaMemcpy(pos, dPos, total * sizeof(float), cudaMemcpyDeviceToHost);
  printf("middle mass at %f\n", pos[total / 2]);
  cudaFree(dPos);
  free(pos);
  return 0;
}
