// Stresses the default probabilities of a loan book and totals its expected loss.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void stress(double* pd, double factor, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) pd[i] = fmin(1.0, pd[i] * factor);
}

__global__ void expectedLoss(const double* pd, const double* exposure, double* total, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, 0.45 * pd[i] * exposure[i]);
}

int main() {
  const unsigned n = 1500000, blocks = (n + 255) / 256;
  const size_t bytes = n * sizeof(double);
  double* host = (double*)malloc(bytes);
  if (!host) return 1;
  double *pd, *exposure, *total;
  cudaMalloc(&pd, bytes);
  cudaMalloc(&exposure, bytes);
  cudaMalloc(&total, sizeof(double));
  for (unsigned i = 0; i < n; i++) host[i] = 0.001 + 0.0001 * (i % 300);
  cudaMemcpy(pd, host, bytes, cudaMemcpyHostToDevice);
  for (unsigned i = 0; i < n; i++) host[i] = 5000.0 + 25.0 * (i % 4001);
  cudaMemcpy(exposure, host, bytes, cudaMemcpyHostToDevice);
  cudaMemset(total, 0, sizeof(double));
  stress<<<blocks, 256>>>(pd, 1.8, n);
  expectedLoss<<<blocks, 256>>>(pd, exposure, total, n);
  double loss = 0.0;
  cudaError_t err = cudaMemcpy(&loss, total, sizeof loss, cudaMemcpyDeviceToHost);
  printf("expected loss %.0f\n", loss);
  cudaFree(pd);
  cudaFree(exposure);
  cudaFree(total);
  free(host);
  return err != cudaSuccess;
}
