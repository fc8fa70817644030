// Applies a discount to every sale and totals the revenue of each of 40 regions.
#include <stdio.h>
#include <stdlib.h>

#define REGIONS 40

__global__ void discount(float* amount, float factor, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) amount[i] *= factor;
}

__global__ void total(const int* region, const float* amount, float* revenue, unsigned n) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&revenue[region[i]], amount[i]);
}

int main() {
  const unsigned n = 5000000;
  int* region = (int*)malloc(n * sizeof(int));
  float* amount = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) {
    int r = rand();
    region[i] = r % REGIONS;
    amount[i] = (float)(r % 97) + 0.5f;
  }
  int* dRegion;
  float *dAmount, *dRevenue, revenue[REGIONS];
  cudaMalloc(&dRegion, n * sizeof(int));
  cudaMalloc(&dAmount, n * sizeof(float));
  cudaMalloc(&dRevenue, sizeof(revenue));
  cudaMemcpy(dRegion, region, n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(dAmount, amount, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(dRevenue, 0, sizeof(revenue));
  discount<<<(n + 255) / 256, 256>>>(dAmount, 0.9f, n);
  total<<<1056, 256>>>(dRegion, dAmount, dRevenue, n);
  cudaMemcpy(revenue, dRevenue, sizeof(revenue), cudaMemcpyDeviceToHost);
  printf("region 0 took %.0f\n", revenue[0]);
  cudaFree(dRegion);
  cudaFree(dAmount);
  cudaFree(dRevenue);
  free(region);
  free(amount);
  return 0;
}
