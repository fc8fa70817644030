// Smooths a long seismometer record with repeated passes of a short moving average.
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned THREADS = 128, MAX_WINDOW = 24000;

__global__ void smooth(const float* in, float* out, unsigned window, unsigned n) {
  extern __shared__ float tile[];
  unsigned base = blockIdx.x * THREADS;
  for (unsigned k = threadIdx.x; k < THREADS + window - 1; k += THREADS)
    tile[k] = in[min(base + k, n - 1)];
  __syncthreads();
  float sum = 0.0f;
  for (unsigned k = 0; k < window; k++) sum += tile[threadIdx.x + k];
  out[base + threadIdx.x] = sum / (float)window;
}

int main() {
  const unsigned n = 1 << 24;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) host[i] = (float)(i % 251) - 125.0f;
  float *a, *b;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMemcpy(a, host, n * sizeof(float), cudaMemcpyHostToDevice);
  const size_t tileBytes = (THREADS + MAX_WINDOW) * sizeof(float);
  cudaFuncSetAttribute(smooth, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)tileBytes);
  for (int pass = 0; pass < 6; pass++) {
    smooth<<<n / THREADS, THREADS, tileBytes>>>(a, b, 17, n);
    float* swap = a;
    a = b;
    b = swap;
  }
  cudaError_t err = cudaMemcpy(host, a, 1024 * sizeof(float), cudaMemcpyDeviceToHost);
  printf("smoothed sample %.4f\n", host[500]);
  cudaFree(a);
  cudaFree(b);
  free(host);
  return err != cudaSuccess;
}
