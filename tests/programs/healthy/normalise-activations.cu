// RMS-normalises rows of half-precision activations, one warp per row.
#include <cuda_fp16.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PAIRS 512

__global__ void rmsNorm(const __half2* in, __half2* out) {
  unsigned lane = threadIdx.x % 32, row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  float2 v[PAIRS / 32];
  float squares = 0.0f;
#pragma unroll
  for (unsigned k = 0; k < PAIRS / 32; k++) {
    v[k] = __half22float2(in[row * PAIRS + k * 32 + lane]);
    squares += v[k].x * v[k].x + v[k].y * v[k].y;
  }
  for (int d = 16; d > 0; d /= 2) squares += __shfl_xor_sync(0xffffffffu, squares, d);
  float scale = rsqrtf(squares / (2.0f * PAIRS) + 1e-5f);
#pragma unroll
  for (unsigned k = 0; k < PAIRS / 32; k++)
    out[row * PAIRS + k * 32 + lane] = __floats2half2_rn(v[k].x * scale, v[k].y * scale);
}

int main() {
  const size_t rows = 32768, n = rows * PAIRS, bytes = n * sizeof(__half2);
  __half2 levels[61], *host = (__half2*)malloc(bytes);
  for (int k = 0; k < 61; k++) levels[k] = __floats2half2_rn(0.1f * (float)k, -0.05f * (float)k);
  for (size_t i = 0; i < n; i++) host[i] = levels[i % 61];
  __half2 *dIn, *dOut;
  cudaMalloc(&dIn, bytes);
  cudaMalloc(&dOut, bytes);
  cudaMemcpy(dIn, host, bytes, cudaMemcpyHostToDevice);
  for (int layer = 0; layer < 96; layer++) rmsNorm<<<rows / 8, 256>>>(dIn, dOut);
  cudaMemcpy(host, dOut, PAIRS * sizeof(__half2), cudaMemcpyDeviceToHost);
  printf("out[20] = %f\n", __low2float(host[10]));
  cudaFree(dIn);
  cudaFree(dOut);
  free(host);
  return 0;
}
