// A 256-bin histogram of random bytes, privatised in shared memory.
#include <stdio.h>
__global__ void noise(unsigned* words) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i * 2654435761u;
  h = (h ^ (h >> 15)) * 2246822519u;
  words[i] = h ^ (h >> 13);
}
__global__ void histogram(const unsigned* words, unsigned* bins, unsigned n) {
  __shared__ unsigned mine[256];
  if (threadIdx.x < 256) mine[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    unsigned w = words[i];
    for (unsigned b = 0; b < 32; b += 8) atomicAdd(&mine[(w >> b) & 255u], 1u);
  }
  __syncthreads();
  if (threadIdx.x < 256) atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}
int main() {
  const unsigned n = 1 << 22;
  unsigned *words, *bins, host[256] = {0};
  cudaMalloc(&words, n * sizeof(unsigned));
  cudaMalloc(&bins, sizeof host);
  cudaMemset(bins, 0, sizeof host);
  noise<<<n / 256, 256>>>(words);
  histogram<<<264, 1024>>>(words, bins, n);
  cudaMemcpy(host, bins, sizeof host, cudaMemcpyDeviceToHost);
  printf("bin 0: %u\n", host[0]);
  return 0;
}
