// Copies, computes and copies back in four streams, from memory that came from malloc.
// With any argument the host buffer is pinned, so the streams overlap.
#include <stdio.h>
#include <stdlib.h>

__global__ void work(float* a) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i];
  for (int k = 0; k < 1000; k++) x = x * 0.999f + 0.5f;
  a[i] = x;
}

int main(int argc, char**) {
  int n = 1 << 24, chunk = n / 4;
  size_t bytes = chunk * sizeof(float);
  float *h = nullptr, *d;
  if (argc > 1)
    cudaMallocHost(&h, n * sizeof(float));
  else
    h = (float*)malloc(n * sizeof(float));
  if (!h) return 1;
  cudaMalloc(&d, n * sizeof(float));
  for (int i = 0; i < n; i++) h[i] = 1.0f;
  cudaStream_t s[4];
  for (auto& k : s) cudaStreamCreate(&k);
  for (int k = 0; k < 4; k++) {
    int at = k * chunk;
    cudaMemcpyAsync(d + at, h + at, bytes, cudaMemcpyHostToDevice, s[k]);
    work<<<chunk / 256, 256, 0, s[k]>>>(d + at);
    cudaMemcpyAsync(h + at, d + at, bytes, cudaMemcpyDeviceToHost, s[k]);
  }
  cudaDeviceSynchronize();
  printf("h[0] = %f\n", h[0]);
  if (argc > 1)
    cudaFreeHost(h);
  else
    free(h);
  return 0;
}
