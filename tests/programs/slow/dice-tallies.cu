// Each thread rolls a 16-sided die many times and reports the chi-square of its own tallies.
#include <stdio.h>
#include <stdlib.h>

#define FACES 16
#define THREADS 256

__global__ void rollDice(const unsigned* seeds, float* chi, int rolls) {
  __shared__ unsigned tally[THREADS][FACES];
  unsigned t = threadIdx.x, id = blockIdx.x * THREADS + t;
  for (int f = 0; f < FACES; f++) tally[t][f] = 0;
  unsigned state = seeds[id];
  for (int r = 0; r < rolls; r++) {
    state = state * 1664525u + 1013904223u;
    tally[t][state >> 28]++;
  }
  float expected = (float)rolls / FACES, sum = 0.0f;
  for (int f = 0; f < FACES; f++) {
    float d = (float)tally[t][f] - expected;
    sum += d * d;
  }
  chi[id] = sum / expected;
}

int main() {
  const unsigned n = 1u << 20;
  unsigned* seeds = (unsigned*)malloc(n * sizeof(unsigned));
  float* chi = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) seeds[i] = (unsigned)rand();
  unsigned* dSeeds;
  float* dChi;
  cudaMalloc(&dSeeds, n * sizeof(unsigned));
  cudaMalloc(&dChi, n * sizeof(float));
  cudaMemcpy(dSeeds, seeds, n * sizeof(unsigned), cudaMemcpyHostToDevice);
  rollDice<<<n / THREADS, THREADS>>>(dSeeds, dChi, 16);  // warm-up
  rollDice<<<n / THREADS, THREADS>>>(dSeeds, dChi, 2000);
  cudaMemcpy(chi, dChi, n * sizeof(float), cudaMemcpyDeviceToHost);
  double mean = 0.0;
  for (unsigned i = 0; i < n; i++) mean += chi[i];
  printf("mean chi-square %.3f\n", mean / n);
  cudaFree(dSeeds);
  cudaFree(dChi);
  free(seeds);
  free(chi);
  return 0;
}
