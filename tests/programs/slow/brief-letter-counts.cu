// Counts the 26 letters of a text with atomics on global counters.
// With any argument each block counts in shared memory and merges at the end.
#include <stdio.h>
__global__ void makeText(char* text) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i * 2654435761u;
  text[i] = (char)('a' + ((h ^ (h >> 15)) * 2246822519u >> 8) % 26);
}
__global__ void count(char* text, int* bins, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[text[i] - 'a'], 1);
}
__global__ void countShared(const char* text, int* bins, unsigned n) {
  __shared__ int mine[26];
  if (threadIdx.x < 26) mine[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&mine[text[i] - 'a'], 1);
  __syncthreads();
  if (threadIdx.x < 26) atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}
int main(int argc, char**) {
  const unsigned n = 1 << 23;
  char* text;
  int *bins, host[26] = {0};
  cudaMalloc(&text, n);
  cudaMalloc(&bins, sizeof host);
  cudaMemset(bins, 0, sizeof host);
  makeText<<<n / 256, 256>>>(text);
  if (argc > 1)
    countShared<<<528, 512>>>(text, bins, n);
  else
    count<<<n / 256, 256>>>(text, bins, n);
  cudaMemcpy(host, bins, sizeof host, cudaMemcpyDeviceToHost);
  printf("e: %d\n", host[4]);
  return 0;
}
