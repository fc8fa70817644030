// Carries a dye tracer down a river with a first-order upwind scheme.
#include <stdio.h>
#include <stdlib.h>

__global__ void advect(const float* now, float* next, float courant, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float upstream = i > 0 ? now[i - 1] : 0.0f;
  next[i] = now[i] - courant * (now[i] - upstream);
}

int main() {
  const unsigned n = 1200000;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) host[i] = i % 5000 < 400 ? 1.0f : 0.0f;
  float *now, *next;
  cudaMalloc(&now, n * sizeof(float));
  cudaMalloc(&next, n * sizeof(float));
  cudaMemcpy(now, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int step = 0; step < 4000; step++) {
    advect<<<(n + 511) / 512, 512>>>(now, next, 0.6f, n);
    if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
    float* swap = now;
    now = next;
    next = swap;
  }
  cudaError_t err = cudaMemcpy(host, now, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("tracer at the gauge %.4f\n", host[2420]);
  cudaFree(now);
  cudaFree(next);
  free(host);
  return err != cudaSuccess;
}
