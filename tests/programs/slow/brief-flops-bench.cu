// Times 1000 multiply-adds a thread and prints GFLOP/s, but never stores the result.
// With any argument the result is stored, so the work is really done.
#include <stdio.h>
template <bool STORE>
__global__ void bench(const float* in, float* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[i];
  for (int k = 0; k < 1000; k++) x = x * 0.999f + 0.5f;
  if (STORE) out[i] = x;
}
int main(int argc, char**) {
  const int n = 1 << 22;
  float *in, *out, ms = 0;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  for (int r = 0; r < 11; r++) {
    if (r == 1) cudaEventRecord(start);  // the first launch is a warm-up
    if (argc > 1)
      bench<true><<<n / 256, 256>>>(in, out);
    else
      bench<false><<<n / 256, 256>>>(in, out);
  }
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(&ms, start, stop);
  printf("%.0f GFLOP/s\n", 10 * 2000.0 * n / (ms * 1e6));
  return 0;
}
