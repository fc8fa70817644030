// Crossfades two long audio tracks, sample by sample.
#include <stdio.h>
#include <stdlib.h>

__global__ void crossfade(const float* a, const float* b, float* out, float mix, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = (1.0f - mix) * a[i] + mix * b[i];
}

int main() {
  const unsigned n = 12000000;
  const size_t bytes = n * sizeof(float);
  float *a = (float*)malloc(bytes), *b = (float*)malloc(bytes);
  for (unsigned i = 0; i < n; i++) {
    a[i] = (float)(i % 100) / 50.0f - 1.0f;
    b[i] = (float)(i % 147) / 73.5f - 1.0f;
  }
  float *dA, *dB, *dOut;
  cudaMalloc(&dA, bytes);
  cudaMalloc(&dB, bytes);
  cudaMalloc(&dOut, bytes);
  cudaMemcpy(dA, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dB, b, bytes, cudaMemcpyHostToDevice);
  const unsigned threads = 32;
  for (int step = 0; step < 50; step++)
    crossfade<<<(n + threads - 1) / threads, threads>>>(dA, dB, dOut, (float)step / 64.0f, n);
  cudaMemcpy(a, dOut, bytes, cudaMemcpyDeviceToHost);
  printf("sample 1234 = %f\n", a[1234]);
  cudaFree(dA);
  cudaFree(dB);
  cudaFree(dOut);
  free(a);
  free(b);
  return 0;
}
