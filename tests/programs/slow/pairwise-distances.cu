// Manhattan distances between all pairs of feature vectors, using shared-memory tiles.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TILE 32

__global__ void manhattan(const float* pts, float* dist, unsigned n, unsigned dims) {
  __shared__ float left[TILE][TILE], right[TILE][TILE];
  unsigned tx = threadIdx.x, ty = threadIdx.y;
  unsigned i0 = blockIdx.y * TILE, j0 = blockIdx.x * TILE;
  float sum = 0.0f;
  for (unsigned d = 0; d < dims; d += TILE) {
    left[ty][tx] = pts[(i0 + ty) * dims + d + tx];
    right[ty][tx] = pts[(j0 + ty) * dims + d + tx];
    __syncthreads();
    for (int k = 0; k < TILE; k++) sum += fabsf(left[ty][k] - right[tx][k]);
    __syncthreads();
  }
  dist[(i0 + ty) * n + j0 + tx] = sum;
}

int main() {
  const size_t n = 3072, dims = 512;
  float* pts = (float*)malloc(n * dims * sizeof(float));
  for (size_t i = 0; i < n * dims; i++) pts[i] = (float)(i * 7919 % 1009) / 1009.0f;
  float *dPts, *dDist;
  cudaMalloc(&dPts, n * dims * sizeof(float));
  cudaMalloc(&dDist, n * n * sizeof(float));
  cudaMemcpy(dPts, pts, n * dims * sizeof(float), cudaMemcpyHostToDevice);
  manhattan<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(dPts, dDist, n, dims);
  float d01 = 0.0f;
  cudaMemcpy(&d01, dDist + 1, sizeof(float), cudaMemcpyDeviceToHost);
  printf("distance(0, 1) = %f\n", d01);
  cudaFree(dPts);
  cudaFree(dDist);
  free(pts);
  return 0;
}
