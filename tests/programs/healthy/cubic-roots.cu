// Solves x^3 + x = c for many c by damped iteration, checking for convergence after each batch of
// steps.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void relax(const float* c, float* x, int* unsettled, unsigned n, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  bool moving = false;
  if (i < n) {
    float target = c[i], before = x[i], v = before;
    for (int s = 0; s < steps; s++) v += 0.0005f * (target - v * (v * v + 1.0f));
    x[i] = v;
    moving = fabsf(v - before) > 1e-4f;
  }
  if (__syncthreads_or(moving) && threadIdx.x == 0) *unsettled = 1;
}

int main() {
  const unsigned n = 6000000;
  float* host = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) host[i] = 0.1f + 0.01f * (float)(i % 1000);
  float *dC, *dX;
  int *dUnsettled, unsettled = 1;
  cudaMalloc(&dC, n * sizeof(float));
  cudaMalloc(&dX, n * sizeof(float));
  cudaMalloc(&dUnsettled, sizeof(int));
  cudaMemcpy(dC, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(dX, 0, n * sizeof(float));
  for (int batch = 0; batch < 40 && unsettled; batch++) {
    cudaMemset(dUnsettled, 0, sizeof(int));
    relax<<<(n + 255) / 256, 256>>>(dC, dX, dUnsettled, n, 1000);
    cudaMemcpy(&unsettled, dUnsettled, sizeof(int), cudaMemcpyDeviceToHost);
  }
  cudaMemcpy(host, dX, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("root for c = 2: %.3f\n", host[190]);
  cudaFree(dC);
  cudaFree(dX);
  cudaFree(dUnsettled);
  free(host);
  return 0;
}
