// Lists the places of the few keys that match, one in about 65536, with an atomic counter.
#include <stdio.h>
__global__ void makeKeys(unsigned* keys) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i * 2654435761u;
  keys[i] = (h ^ (h >> 15)) * 2246822519u >> 16;
}
__global__ void find(const unsigned* keys, unsigned wanted, unsigned* count, unsigned* places) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (keys[i] == wanted) {
    unsigned slot = atomicAdd(count, 1u);
    if (slot < 4096) places[slot] = i;
  }
}
int main() {
  const unsigned n = 1 << 24;
  unsigned *keys, *count, *places, found = 0;
  cudaMalloc(&keys, n * sizeof(unsigned));
  cudaMalloc(&places, 4096 * sizeof(unsigned));
  cudaMalloc(&count, sizeof(unsigned));
  cudaMemset(count, 0, sizeof(unsigned));
  makeKeys<<<n / 256, 256>>>(keys);
  find<<<n / 256, 256>>>(keys, 4242, count, places);
  cudaMemcpy(&found, count, sizeof found, cudaMemcpyDeviceToHost);
  printf("%u matches\n", found);
  return 0;
}
