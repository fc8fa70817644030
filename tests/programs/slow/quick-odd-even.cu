// Even threads iterate one formula and odd threads another.
// With any argument the formula is chosen per warp instead of per thread.
#include <stdio.h>

__global__ void branchy(float* a, unsigned group) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned which = threadIdx.x / group;
  float x = a[i];
  if (which % 2 == 0) {
    for (int k = 0; k < 200; k++) x = x * 0.99f + 0.5f;
  } else {
    for (int k = 0; k < 200; k++) x = x * x - 0.25f;
  }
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
  branchy<<<n / 256, 256>>>(a, argc > 1 ? 32 : 1);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
