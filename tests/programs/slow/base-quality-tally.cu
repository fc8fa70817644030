// Tallies the Phred quality scores of a sequencing run and prints the share at Q30 or better.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned SCORES = 42;

__global__ void tally(const uint8_t* quality, unsigned* counts, unsigned n) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&counts[quality[i] - 33], 1u);
}

int main() {
  const unsigned n = 12000000;
  uint8_t* host = (uint8_t*)malloc(n);
  if (!host) return 1;
  uint32_t seed = 5;
  for (unsigned i = 0; i < n; i++) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = (uint8_t)(33 + 41 - (seed >> 27) * (seed >> 20 & 31) / 25);
  }
  uint8_t* quality;
  unsigned *counts, result[SCORES];
  cudaMalloc(&quality, n);
  cudaMalloc(&counts, sizeof result);
  cudaMemcpy(quality, host, n, cudaMemcpyHostToDevice);
  cudaMemset(counts, 0, sizeof result);
  tally<<<2112, 256>>>(quality, counts, n);
  cudaError_t err = cudaMemcpy(result, counts, sizeof result, cudaMemcpyDeviceToHost);
  unsigned good = 0;
  for (unsigned q = 30; q < SCORES; q++) good += result[q];
  printf("Q30 share %.2f%%\n", 100.0 * good / n);
  cudaFree(quality);
  cudaFree(counts);
  free(host);
  return err != cudaSuccess;
}
