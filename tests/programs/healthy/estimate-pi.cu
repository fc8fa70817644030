// Estimates pi by throwing darts; each block adds its hits to the total once.
#include <stdio.h>
#include <stdlib.h>

__device__ float uniform(unsigned& s) {
  s ^= s << 13;
  s ^= s >> 17;
  s ^= s << 5;
  return __uint_as_float(0x3f800000u | (s >> 9)) - 1.0f;
}

__global__ void darts(const unsigned* seeds, unsigned long long* total, int throws) {
  __shared__ unsigned blockHits;
  if (threadIdx.x == 0) blockHits = 0;
  __syncthreads();
  unsigned state = seeds[blockIdx.x * blockDim.x + threadIdx.x], hits = 0;
  for (int t = 0; t < throws; t++) {
    float x = uniform(state), y = uniform(state);
    if (x * x + y * y < 1.0f) hits++;
  }
  hits = __reduce_add_sync(0xffffffffu, hits);
  if (threadIdx.x % 32 == 0) atomicAdd(&blockHits, hits);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, (unsigned long long)blockHits);
}

int main() {
  const unsigned n = 1u << 20;
  const int throws = 2000;
  unsigned *seeds = (unsigned*)malloc(n * sizeof(unsigned)), *dSeeds;
  for (unsigned i = 0; i < n; i++) seeds[i] = (unsigned)rand() + 1;
  unsigned long long *dTotal, total = 0;
  cudaMalloc(&dSeeds, n * sizeof(unsigned));
  cudaMalloc(&dTotal, sizeof(total));
  cudaMemcpy(dSeeds, seeds, n * sizeof(unsigned), cudaMemcpyHostToDevice);
  cudaMemset(dTotal, 0, sizeof(total));
  darts<<<n / 256, 256>>>(dSeeds, dTotal, throws);
  cudaMemcpy(&total, dTotal, sizeof(total), cudaMemcpyDeviceToHost);
  printf("pi is about %.6f\n", 4.0 * (double)total / n / throws);
  cudaFree(dSeeds);
  cudaFree(dTotal);
  free(seeds);
  return 0;
}
