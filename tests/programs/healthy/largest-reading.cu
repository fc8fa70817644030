// Finds the largest of many sensor readings: a grid-wide pass, then one block to finish.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__device__ float blockMax(float v) {
  __shared__ float perWarp[8];
  for (int d = 16; d > 0; d /= 2) v = fmaxf(v, __shfl_xor_sync(0xffffffffu, v, d));
  if (threadIdx.x % 32 == 0) perWarp[threadIdx.x / 32] = v;
  __syncthreads();
  for (float w : perWarp) v = fmaxf(v, w);
  return v;
}

__global__ void maxima(const float4* in, float* out, unsigned quads) {
  float best = -INFINITY;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < quads; i += gridDim.x * blockDim.x) {
    float4 q = in[i];
    best = fmaxf(best, fmaxf(fmaxf(q.x, q.y), fmaxf(q.z, q.w)));
  }
  best = blockMax(best);
  if (threadIdx.x == 0) out[blockIdx.x] = best;
}

int main() {
  const unsigned n = 48000000, blocks = 1024;
  float* readings = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) readings[i] = (float)((i * 2654435761u) >> 12);
  float *dIn, *dPartial, *dResult, result = 0.0f;
  cudaMalloc(&dIn, n * sizeof(float));
  cudaMalloc(&dPartial, blocks * sizeof(float));
  cudaMalloc(&dResult, sizeof(float));
  cudaMemcpy(dIn, readings, n * sizeof(float), cudaMemcpyHostToDevice);
  maxima<<<blocks, 256>>>((const float4*)dIn, dPartial, n / 4);
  maxima<<<1, 256>>>((const float4*)dPartial, dResult, blocks / 4);
  cudaMemcpy(&result, dResult, sizeof(float), cudaMemcpyDeviceToHost);
  printf("largest reading %.0f\n", result);
  cudaFree(dIn);
  cudaFree(dPartial);
  cudaFree(dResult);
  free(readings);
  return 0;
}
