// Transposes a matrix through a padded shared-memory tile.
#include <stdio.h>
#include <stdlib.h>

#define TILE 32
#define ROWS 8

__global__ void transpose(const float* in, float* out, unsigned n) {
  __shared__ float tile[TILE][TILE + 1];
  unsigned x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  for (unsigned j = 0; j < TILE; j += ROWS)
    tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  for (unsigned j = 0; j < TILE; j += ROWS)
    out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

int main() {
  const size_t n = 5120, bytes = n * n * sizeof(float);
  float* m = (float*)malloc(bytes);
  for (size_t i = 0; i < n * n; i++) m[i] = (float)(i % 9973);
  float *dIn, *dOut;
  cudaMalloc(&dIn, bytes);
  cudaMalloc(&dOut, bytes);
  cudaMemcpy(dIn, m, bytes, cudaMemcpyHostToDevice);
  for (int rep = 0; rep < 25; rep++)
    transpose<<<dim3(n / TILE, n / TILE), dim3(TILE, ROWS)>>>(dIn, dOut, n);
  cudaMemcpy(m, dOut, bytes, cudaMemcpyDeviceToHost);
  printf("out[0][1] = %.0f\n", m[1]);
  cudaFree(dIn);
  cudaFree(dOut);
  free(m);
  return 0;
}
