// Uploads ten frames from a malloc buffer and adds each to a running total on the device.
// With any argument the buffer is pinned with cudaMallocHost.
#include <stdio.h>
#include <stdlib.h>
__global__ void accumulate(const float* frame, float* total, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) total[i] += frame[i];
}
int main(int argc, char**) {
  const unsigned n = 1 << 22;
  const size_t bytes = n * sizeof(float);
  float *host = nullptr, *frame, *total, first = 0;
  if (argc > 1)
    cudaMallocHost(&host, bytes);
  else
    host = (float*)malloc(bytes);
  if (!host) {
    puts("no host memory");
    return 0;
  }
  for (unsigned i = 0; i < n; i++) host[i] = 1.0f;
  cudaMalloc(&frame, bytes);
  cudaMalloc(&total, bytes);
  cudaMemset(total, 0, bytes);
  for (int f = 0; f < 10; f++) {
    cudaMemcpy(frame, host, bytes, cudaMemcpyHostToDevice);
    accumulate<<<n / 256, 256>>>(frame, total, n);
  }
  cudaMemcpy(&first, total, sizeof first, cudaMemcpyDeviceToHost);
  printf("total[0] = %f\n", first);
  if (argc > 1)
    cudaFreeHost(host);
  else
    free(host);
  return 0;
}
