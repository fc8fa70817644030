// Explicit finite differences for the temperature along a cooling rod.
#include <stdio.h>
#include <stdlib.h>

__global__ void diffuse(const float* now, float* next, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1) next[i] = now[i] + 0.25f * (now[i - 1] - 2.0f * now[i] + now[i + 1]);
}

int main() {
  const unsigned n = 1u << 20;
  const size_t bytes = n * sizeof(float);
  float* rod = (float*)malloc(bytes);
  for (unsigned i = 0; i < n; i++) rod[i] = i < n / 2 ? 100.0f : 20.0f;
  float *dNow, *dNext;
  cudaMalloc(&dNow, bytes);
  cudaMalloc(&dNext, bytes);
  cudaMemcpy(dNow, rod, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dNext, rod, bytes, cudaMemcpyHostToDevice);
  for (int step = 0; step < 4000; step++) {
    diffuse<<<n / 512, 512>>>(dNow, dNext, n);
    cudaDeviceSynchronize();
    float* old = dNow;
    dNow = dNext;
    dNext = old;
  }
  cudaMemcpy(rod, dNow, bytes, cudaMemcpyDeviceToHost);
  printf("temperature near the join %.2f\n", rod[n / 2 + 20]);
  cudaFree(dNow);
  cudaFree(dNext);
  free(rod);
  return 0;
}
