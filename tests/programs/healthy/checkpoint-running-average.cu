// Keeps an exponential moving average of half-precision model weights, eight values a thread.
#include <cuda_fp16.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void blend(uint4* __restrict__ average, const uint4* __restrict__ weights, float rate,
                      unsigned packs) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= packs) return;
  uint4 rawA = average[i], rawW = weights[i];
  __half2 *a = reinterpret_cast<__half2*>(&rawA), *w = reinterpret_cast<__half2*>(&rawW);
  __half2 r = __float2half2_rn(rate);
  for (int k = 0; k < 4; k++) a[k] = __hfma2(r, __hsub2(w[k], a[k]), a[k]);
  average[i] = rawA;
}

int main() {
  const unsigned n = 32000000, packs = n / 8;
  const size_t bytes = n * sizeof(__half);
  __half* host = (__half*)malloc(bytes);
  if (!host) return 1;
  for (unsigned i = 0; i < 256; i++) host[i] = __float2half((float)i / 256.0f - 0.5f);
  for (unsigned i = 256; i < n; i++) host[i] = host[i % 256];
  uint4 *average, *weights;
  cudaMalloc(&average, bytes);
  cudaMalloc(&weights, bytes);
  cudaMemcpy(weights, host, bytes, cudaMemcpyHostToDevice);
  cudaMemset(average, 0, bytes);
  for (int step = 0; step < 200; step++)
    blend<<<(packs + 255) / 256, 256>>>(average, weights, 0.02f, packs);
  cudaError_t err = cudaMemcpy(host, average, sizeof(uint4), cudaMemcpyDeviceToHost);
  printf("averaged weight %.4f\n", __half2float(host[3]));
  cudaFree(average);
  cudaFree(weights);
  free(host);
  return err != cudaSuccess;
}
