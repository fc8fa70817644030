// Normalised difference vegetation index of a satellite scene from its red and near-infrared bands.
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned W = 3000, H = 2000;

__global__ void ndvi(const float* red, const float* nir, float* index) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= W || y >= H) return;
  unsigned i = y * W + x;
  index[i] = (nir[i] - red[i]) / (nir[i] + red[i]);
}

int main() {
  const size_t n = (size_t)W * H, bytes = n * sizeof(float);
  float* host = (float*)malloc(bytes);
  if (!host) return 1;
  float *red, *nir, *index;
  cudaMalloc(&red, bytes);
  cudaMalloc(&nir, bytes);
  cudaMalloc(&index, bytes);
  for (size_t i = 0; i < n; i++) host[i] = 0.05f + (float)(i % 19) * 0.005f;
  cudaMemcpy(red, host, bytes, cudaMemcpyHostToDevice);
  for (size_t i = 0; i < n; i++) host[i] = 0.3f + (float)(i % 29) * 0.01f;
  cudaMemcpy(nir, host, bytes, cudaMemcpyHostToDevice);
  cudaMemset(index, 0, bytes);
  dim3 block(64, 32), grid((W + 63) / 64, (H + 31) / 32);
  ndvi<<<grid, block>>>(red, nir, index);
  cudaMemcpy(host, index, bytes, cudaMemcpyDeviceToHost);
  size_t green = 0;
  for (size_t i = 0; i < n; i++) green += host[i] > 0.6f;
  printf("densely vegetated pixels %zu\n", green);
  cudaFree(red);
  cudaFree(nir);
  cudaFree(index);
  free(host);
  return 0;
}
