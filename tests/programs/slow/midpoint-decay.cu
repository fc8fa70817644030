// Integrates second-order chemical decay in many cells with the midpoint method.
#include <stdio.h>
#include <stdlib.h>

__global__ void advance(const double* base, const double* at, double* out, double h, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = base[i] - h * at[i] * at[i];
}

static void midpointStep(double* y, double dt, unsigned n) {
  double* mid;
  cudaMalloc(&mid, n * sizeof(double));
  advance<<<(n + 255) / 256, 256>>>(y, y, mid, 0.5 * dt, n);
  advance<<<(n + 255) / 256, 256>>>(y, mid, y, dt, n);
  cudaFree(mid);
}

int main() {
  const unsigned n = 4000000;
  double* y = (double*)malloc(n * sizeof(double));
  for (unsigned i = 0; i < n; i++) y[i] = 1.0 + 0.001 * (i % 1000);
  double* dY;
  cudaMalloc(&dY, n * sizeof(double));
  cudaMemcpy(dY, y, n * sizeof(double), cudaMemcpyHostToDevice);
  for (int step = 0; step < 150; step++) midpointStep(dY, 0.01, n);
  cudaMemcpy(y, dY, n * sizeof(double), cudaMemcpyDeviceToHost);
  printf("concentration %.6f\n", y[0]);
  cudaFree(dY);
  free(y);
  return 0;
}
