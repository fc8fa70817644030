// Euclidean norm of a large gradient vector by a two-stage reduction.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned BLOCKS = 1056, THREADS = 256;

__device__ float blockSum(float v) {
  __shared__ float warps[THREADS / 32];
  for (int step = 16; step > 0; step /= 2) v += __shfl_down_sync(0xffffffffu, v, step);
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = v;
  __syncthreads();
  float total = 0.0f;
  for (float warp : warps) total += warp;
  return total;
}

__global__ void sumSquares(const float4* grad, float* partial, unsigned quads) {
  float sum = 0.0f;
  for (unsigned i = blockIdx.x * THREADS + threadIdx.x; i < quads; i += BLOCKS * THREADS) {
    float4 g = grad[i];
    sum += g.x * g.x + g.y * g.y + g.z * g.z + g.w * g.w;
  }
  sum = blockSum(sum);
  if (threadIdx.x == 0) partial[blockIdx.x] = sum;
}

__global__ void finish(const float* partial, float* norm) {
  float sum = 0.0f;
  for (unsigned i = threadIdx.x; i < BLOCKS; i += THREADS) sum += partial[i];
  sum = blockSum(sum);
  if (threadIdx.x == 0) *norm = sqrtf(sum);
}

int main() {
  const unsigned n = 48000000;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) host[i] = (float)(i & 63) * 1e-4f - 0.003f;
  float4* grad;
  float *partial, *norm;
  cudaMalloc(&grad, n * sizeof(float));
  cudaMalloc(&partial, BLOCKS * sizeof(float));
  cudaMalloc(&norm, sizeof(float));
  cudaMemcpy(grad, host, n * sizeof(float), cudaMemcpyHostToDevice);
  sumSquares<<<BLOCKS, THREADS>>>(grad, partial, n / 4);
  finish<<<1, THREADS>>>(partial, norm);
  cudaError_t err = cudaMemcpy(host, norm, sizeof(float), cudaMemcpyDeviceToHost);
  printf("gradient norm %.4f\n", host[0]);
  cudaFree(grad);
  cudaFree(partial);
  cudaFree(norm);
  free(host);
  return err != cudaSuccess;
}
