// Sends eight independent pinned chunks up, through a kernel and back, all in one stream.
// With any argument the chunks take turns in four streams, so copies and kernels overlap.
#include <stdio.h>
__global__ void process(float* a, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i];
  for (int k = 0; k < steps; k++) x = 3.5f * x * (1.0f - x);
  a[i] = x;
}
int main(int argc, char**) {
  const size_t n = 1 << 24, chunk = n / 8, bytes = chunk * sizeof(float);
  const size_t used = argc > 1 ? 4 : 1;
  float *host, *dev;
  if (cudaMallocHost(&host, n * sizeof(float)) != cudaSuccess) {
    puts("no pinned memory");
    return 0;
  }
  cudaMalloc(&dev, n * sizeof(float));
  for (size_t i = 0; i < n; i++) host[i] = 0.3f;
  cudaStream_t streams[4];
  for (size_t s = 0; s < used; s++) cudaStreamCreate(&streams[s]);
  for (size_t c = 0; c < 8; c++) {
    cudaStream_t s = streams[c % used];
    cudaMemcpyAsync(dev + c * chunk, host + c * chunk, bytes, cudaMemcpyHostToDevice, s);
    process<<<chunk / 256, 256, 0, s>>>(dev + c * chunk, 800);
    cudaMemcpyAsync(host + c * chunk, dev + c * chunk, bytes, cudaMemcpyDeviceToHost, s);
  }
  cudaDeviceSynchronize();
  printf("%f\n", host[n - 1]);
  return 0;
}
