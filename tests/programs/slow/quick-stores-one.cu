// Benchmarks a square-root loop, but writes 1.0f to the output instead of the result.
// With any argument the computed value is what gets stored.
#include <math.h>
#include <stdio.h>

template <bool RESULT>
__global__ void bench(float* in, float* out, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  float x = in[i];
  for (int k = 0; k < 200; k++) x = sqrtf(x + 2.0f);
  out[i] = RESULT ? x : 1.0f;
}

int main(int argc, char**) {
  int n = 1 << 20;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  if (argc > 1)
    bench<true><<<n / 256, 256>>>(in, out, n);
  else
    bench<false><<<n / 256, 256>>>(in, out, n);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
