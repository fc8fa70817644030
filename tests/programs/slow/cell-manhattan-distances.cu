// All-pairs Manhattan distances between single-cell expression profiles.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t CELLS = 2048, GENES = 256;

__global__ void distances(const float* expr, float* dist) {
  __shared__ float left[32][32], right[32][32];
  unsigned tx = threadIdx.x, ty = threadIdx.y;
  size_t row0 = (size_t)blockIdx.y * 32, col0 = (size_t)blockIdx.x * 32;
  float sum = 0.0f;
  for (size_t g = 0; g < GENES; g += 32) {
    left[ty][tx] = expr[(row0 + ty) * GENES + g + tx];
    right[ty][tx] = expr[(col0 + ty) * GENES + g + tx];
    __syncthreads();
    for (int k = 0; k < 32; k++) sum += fabsf(left[ty][k] - right[tx][k]);
    __syncthreads();
  }
  dist[(row0 + ty) * CELLS + col0 + tx] = sum;
}

int main() {
  const size_t n = CELLS * GENES;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = (float)(i * 7919 % 1009) * 0.01f;
  float *expr, *dist;
  cudaMalloc(&expr, n * sizeof(float));
  cudaMalloc(&dist, CELLS * CELLS * sizeof(float));
  cudaMemcpy(expr, host, n * sizeof(float), cudaMemcpyHostToDevice);
  distances<<<dim3(CELLS / 32, CELLS / 32), dim3(32, 32)>>>(expr, dist);
  cudaError_t err = cudaMemcpy(host, dist, CELLS * sizeof(float), cudaMemcpyDeviceToHost);
  size_t nearest = 1;
  for (size_t c = 2; c < CELLS; c++)
    if (host[c] < host[nearest]) nearest = c;
  printf("cell 0 is nearest to cell %zu\n", nearest);
  cudaFree(expr);
  cudaFree(dist);
  free(host);
  return err != cudaSuccess;
}
