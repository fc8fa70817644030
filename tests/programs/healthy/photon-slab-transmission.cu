// Monte Carlo estimate of the share of gamma photons that cross a layered shield unscattered.
#include <stdint.h>
#include <stdio.h>

constexpr unsigned LAYERS = 8, BLOCKS = 2112, THREADS = 256, PHOTONS = 512;

__global__ void transmit(const uint32_t* stopOdds, unsigned long long* crossed) {
  __shared__ unsigned blockCount;
  if (threadIdx.x == 0) blockCount = 0;
  __syncthreads();
  uint32_t state = (blockIdx.x * THREADS + threadIdx.x + 1) * 2654435761u;
  unsigned count = 0;
  for (unsigned p = 0; p < PHOTONS; p++) {
    unsigned alive = 1;
    for (unsigned l = 0; l < LAYERS; l++) {
      state ^= state << 13;
      state ^= state >> 17;
      state ^= state << 5;
      alive &= state > stopOdds[l] ? 1u : 0u;
    }
    count += alive;
  }
  count = __reduce_add_sync(0xffffffffu, count);
  if (threadIdx.x % 32 == 0) atomicAdd(&blockCount, count);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(crossed, (unsigned long long)blockCount);
}

int main() {
  uint32_t host[LAYERS];
  for (unsigned l = 0; l < LAYERS; l++) host[l] = (uint32_t)((0.02 + 0.005 * l) * 4294967295.0);
  uint32_t* stopOdds;
  unsigned long long *crossed, result = 0;
  cudaMalloc(&stopOdds, sizeof host);
  cudaMalloc(&crossed, sizeof result);
  cudaMemcpy(stopOdds, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(crossed, 0, sizeof result);
  transmit<<<BLOCKS, THREADS>>>(stopOdds, crossed);
  cudaError_t err = cudaMemcpy(&result, crossed, sizeof result, cudaMemcpyDeviceToHost);
  printf("transmission %.6f\n", (double)result / ((double)BLOCKS * THREADS * PHOTONS));
  cudaFree(stopOdds);
  cudaFree(crossed);
  return err != cudaSuccess;
}
