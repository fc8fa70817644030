// Sharpens a grey image with a 5x5 convolution mask.
#include <stdio.h>
#include <stdlib.h>

__constant__ float mask[5][5];

__device__ int clampTo(int v, int hi) { return min(max(v, 0), hi); }

__global__ void convolve(const float* in, float* out, int w, int h) {
  int x = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  int y = (int)(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= w || y >= h) return;
  float sum = 0.0f;
  for (int r = 0; r < 5; r++)
    for (int c = 0; c < 5; c++)
      sum += mask[r][c] * in[clampTo(y + r - 2, h - 1) * w + clampTo(x + c - 2, w - 1)];
  out[y * w + x] = sum;
}

int main() {
  const int w = 1920, h = 1080;
  const size_t n = (size_t)w * h;
  float weights[25];
  for (int k = 0; k < 25; k++) weights[k] = k == 12 ? 1.96f : -0.04f;
  cudaMemcpyToSymbol(mask, weights, sizeof(weights));
  float* image = (float*)malloc(n * sizeof(float));
  for (size_t i = 0; i < n; i++) image[i] = (float)(i % 251);
  float *dIn, *dOut;
  cudaMalloc(&dIn, n * sizeof(float));
  cudaMalloc(&dOut, n * sizeof(float));
  cudaMemcpy(dIn, image, n * sizeof(float), cudaMemcpyHostToDevice);
  convolve<<<dim3(w / 32, h / 8), dim3(32, 8)>>>(dIn, dOut, w, h);
  cudaMemcpy(image, dOut, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("pixel %f\n", image[n / 2 + 100]);
  cudaFree(dIn);
  cudaFree(dOut);
  free(image);
  return 0;
}
