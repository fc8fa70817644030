// Uploads a pinned 1024x1024 8-bit image one row at a time, then inverts it.
// With any argument the image goes up in one copy.
#include <stdio.h>
__global__ void invert(unsigned* px, size_t words) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < words) px[i] = ~px[i];
}
int main(int argc, char**) {
  const size_t side = 1024, bytes = side * side;
  unsigned char *host, *dev, first = 0;
  if (cudaMallocHost(&host, bytes) != cudaSuccess) {
    puts("no pinned memory");
    return 0;
  }
  cudaMalloc(&dev, bytes);
  for (size_t i = 0; i < bytes; i++) host[i] = (unsigned char)(i % 251);
  if (argc > 1)
    cudaMemcpy(dev, host, bytes, cudaMemcpyHostToDevice);
  else
    for (size_t y = 0; y < side; y++)
      cudaMemcpy(dev + y * side, host + y * side, side, cudaMemcpyHostToDevice);
  invert<<<1024, 256>>>((unsigned*)dev, bytes / 4);
  cudaMemcpy(&first, dev, 1, cudaMemcpyDeviceToHost);
  printf("first pixel %d\n", first);
  return 0;
}
