// Times 1000 multiply-adds per thread, but never uses the result.
// With any argument the result is stored, so the work is really done.
#include <stdio.h>

template <bool STORE>
__global__ void flops(float* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = (float)i;
  for (int k = 0; k < 1000; k++) x = x * 0.999f + 0.5f;
  if (STORE) out[i] = x;
}

int main(int argc, char**) {
  int n = 1 << 20;
  float* out;
  cudaMalloc(&out, n * sizeof(float));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  if (argc > 1)
    flops<true><<<n / 256, 256>>>(out);
  else
    flops<false><<<n / 256, 256>>>(out);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
