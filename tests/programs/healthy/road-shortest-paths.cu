// All-pairs shortest travel times on a ring road with shortcuts, by register-tiled min-plus
// squaring.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t N = 4096;

// The matrix is symmetric, so both operands are read along rows.
__global__ void __launch_bounds__(256)
    minPlus(const float* __restrict__ d, float* __restrict__ out) {
  __shared__ float a[16][128], b[16][128];
  unsigned tx = threadIdx.x % 16, ty = threadIdx.x / 16;
  size_t row0 = (size_t)blockIdx.y * 128, col0 = (size_t)blockIdx.x * 128;
  float best[8][8];
  for (auto& row : best)
    for (float& cell : row) cell = INFINITY;
  for (size_t k0 = 0; k0 < N; k0 += 16) {
#pragma unroll
    for (unsigned pass = 0; pass < 8; pass++) {
      unsigned k = 2 * pass + threadIdx.x / 128, c = threadIdx.x % 128;
      a[k][c] = d[(k0 + k) * N + row0 + c];
      b[k][c] = d[(k0 + k) * N + col0 + c];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 16; k++)
      for (unsigned i = 0; i < 8; i++)
        for (unsigned j = 0; j < 8; j++)
          best[i][j] = fminf(best[i][j], a[k][ty * 8 + i] + b[k][j * 16 + tx]);
    __syncthreads();
  }
  for (unsigned i = 0; i < 8; i++)
    for (unsigned j = 0; j < 8; j++)
      out[(row0 + (ty * 8 + i)) * N + col0 + (j * 16 + tx)] = best[i][j];
}

int main() {
  float* host = (float*)malloc(N * N * sizeof(float));
  if (!host) return 1;
  for (size_t r = 0; r < N; r++)
    for (size_t c = 0; c < N; c++) {
      size_t gap = r > c ? r - c : c - r;
      host[r * N + c] = gap == 0                   ? 0.0f
                        : gap == 1 || gap == N - 1 ? 2.0f
                        : gap == 64                ? 45.0f
                                                   : 1e9f;
    }
  float *d, *next;
  cudaMalloc(&d, N * N * sizeof(float));
  cudaMalloc(&next, N * N * sizeof(float));
  cudaMemcpy(d, host, N * N * sizeof(float), cudaMemcpyHostToDevice);
  for (int round = 0; round < 4; round++) {
    minPlus<<<dim3(N / 128, N / 128), 256>>>(d, next);
    minPlus<<<dim3(N / 128, N / 128), 256>>>(next, d);
  }
  cudaError_t err = cudaMemcpy(host, d, N * sizeof(float), cudaMemcpyDeviceToHost);
  printf("travel time %.1f\n", host[2000]);
  cudaFree(d);
  cudaFree(next);
  free(host);
  return err != cudaSuccess;
}
