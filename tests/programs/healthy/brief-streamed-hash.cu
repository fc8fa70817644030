// Hashes 16 pinned chunks in three streams, so uploads, kernels and downloads overlap.
#include <stdio.h>
__global__ void hash(unsigned* a, int rounds) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = a[i];
  for (int r = 0; r < rounds; r++) h = (h ^ (h >> 15)) * 2246822519u + 1u;
  a[i] = h;
}
int main() {
  const size_t n = 1 << 24, chunk = n / 16, bytes = chunk * sizeof(unsigned);
  unsigned *host, *dev;
  if (cudaMallocHost(&host, n * sizeof(unsigned)) != cudaSuccess) {
    puts("no pinned memory");
    return 0;
  }
  cudaMalloc(&dev, n * sizeof(unsigned));
  for (size_t i = 0; i < n; i++) host[i] = (unsigned)i;
  cudaStream_t streams[3];
  for (auto& stream : streams) cudaStreamCreate(&stream);
  for (size_t c = 0; c < 16; c++) {
    cudaStream_t s = streams[c % 3];
    cudaMemcpyAsync(dev + c * chunk, host + c * chunk, bytes, cudaMemcpyHostToDevice, s);
    hash<<<chunk / 256, 256, 0, s>>>(dev + c * chunk, 400);
    cudaMemcpyAsync(host + c * chunk, dev + c * chunk, bytes, cudaMemcpyDeviceToHost, s);
  }
  cudaDeviceSynchronize();
  printf("%u\n", host[n - 1]);
  return 0;
}
