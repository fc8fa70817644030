// Sends 20 frames from a malloc buffer to the GPU, brightens them and fetches them back.
// With any argument the host buffer is pinned with cudaMallocHost.
#include <stdio.h>
#include <stdlib.h>

__global__ void brighten(float* a, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) a[i] += 1.0f;
}

int main(int argc, char**) {
  int n = 1 << 22;
  size_t bytes = n * sizeof(float);
  float *h = nullptr, *d;
  if (argc > 1)
    cudaMallocHost(&h, bytes);
  else
    h = (float*)malloc(bytes);
  if (!h) return 1;
  cudaMalloc(&d, bytes);
  for (int i = 0; i < n; i++) h[i] = 0;
  for (int frame = 0; frame < 20; frame++) {
    h[frame] = (float)frame;
    cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
    brighten<<<n / 256, 256>>>(d, n);
    cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
  }
  printf("h[0] = %f\n", h[0]);
  if (argc > 1)
    cudaFreeHost(h);
  else
    free(h);
  return 0;
}
