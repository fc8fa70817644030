// Solves for the yield to maturity of 30-year coupon bonds by Newton's method.
#include <stdio.h>
#include <stdlib.h>

__global__ void solveYield(const float* price, float* yield, float coupon, int periods,
                           unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float target = price[i], v = 0.98f;
  for (int iter = 0; iter < 12; iter++) {
    float value = 100.0f + coupon, slope = 0.0f;
    for (int p = 1; p < periods; p++) {
      slope = slope * v + value;
      value = value * v + coupon;
    }
    v -= (value * v - target) / (slope * v + value);
  }
  yield[i] = 2.0f * (1.0f / v - 1.0f);
}

int main() {
  const unsigned n = 1000000, threads = 16;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) host[i] = 85.0f + (float)(i % 3000) * 0.01f;
  float *price, *yield;
  cudaMalloc(&price, n * sizeof(float));
  cudaMalloc(&yield, n * sizeof(float));
  cudaMemcpy(price, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int c = 0; c < 8; c++)
    solveYield<<<(n + threads - 1) / threads, threads>>>(price, yield, 1.5f + 0.125f * (float)c, 60,
                                                         n);
  cudaError_t err = cudaMemcpy(host, yield, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("yield %.4f%%\n", 100.0f * host[1500]);
  cudaFree(price);
  cudaFree(yield);
  free(host);
  return err != cudaSuccess;
}
