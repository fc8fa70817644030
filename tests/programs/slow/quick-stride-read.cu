// Doubles a million values that are kept 32 floats apart.
// With any argument the values are kept side by side (stride 1).
#include <stdio.h>

__global__ void scale(float* in, float* out, int n, int stride) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  int j = i * stride;
  if (i < n) out[i] = 2.0f * in[j];
}

int main(int argc, char**) {
  int n = 1 << 20, stride = argc > 1 ? 1 : 32;
  float *in, *out;
  cudaMalloc(&in, sizeof(float) * n * stride);
  cudaMalloc(&out, sizeof(float) * n);
  cudaMemset(in, 0, sizeof(float) * n * stride);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  scale<<<n / 256, 256>>>(in, out, n, stride);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
