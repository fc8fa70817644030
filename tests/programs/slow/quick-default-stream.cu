// Pipelines eight pinned chunks over eight streams, but launches the kernel in the default stream.
// With any argument each kernel is launched in its chunk's stream.
#include <stdio.h>

__global__ void work(float* a) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i];
  for (int k = 0; k < 2000; k++) x = x * 0.999f + 0.5f;
  a[i] = x;
}

int main(int argc, char**) {
  int n = 1 << 24, chunk = n / 8;
  size_t bytes = chunk * sizeof(float);
  float *h, *d;
  if (cudaMallocHost(&h, n * sizeof(float)) != cudaSuccess) return 1;
  cudaMalloc(&d, n * sizeof(float));
  for (int i = 0; i < n; i++) h[i] = 1.0f;
  cudaStream_t s[8];
  for (auto& k : s) cudaStreamCreate(&k);
  for (int k = 0; k < 8; k++) {
    int at = k * chunk;
    cudaMemcpyAsync(d + at, h + at, bytes, cudaMemcpyHostToDevice, s[k]);
    if (argc > 1)
      work<<<chunk / 256, 256, 0, s[k]>>>(d + at);
    else
      work<<<chunk / 256, 256>>>(d + at);
    cudaMemcpyAsync(h + at, d + at, bytes, cudaMemcpyDeviceToHost, s[k]);
  }
  cudaDeviceSynchronize();
  printf("h[0] = %f\n", h[0]);
  return 0;
}
