// Relaxes float values towards 1 with constants written without the f suffix.
// With any argument the constants are float literals.
#include <stdio.h>

__global__ void relax(float* a) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i];
  for (int k = 0; k < 50; k++) x = (float)(x * 0.999 + 0.001);
  a[i] = x;
}

__global__ void relaxF(float* a) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i];
  for (int k = 0; k < 50; k++) x = x * 0.999f + 0.001f;
  a[i] = x;
}

int main(int argc, char**) {
  int n = 1 << 20;
  float* a;
  cudaMalloc(&a, n * sizeof(float));
  cudaMemset(a, 0, n * sizeof(float));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  if (argc > 1)
    relaxF<<<n / 256, 256>>>(a);
  else
    relax<<<n / 256, 256>>>(a);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
