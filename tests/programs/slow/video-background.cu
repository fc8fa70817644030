// Keeps a running average of 4K video frames as a model of the background.
#include <stdio.h>
#include <stdlib.h>

__global__ void blendIn(const uchar4* frame, float4* background, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uchar4 p = frame[i];
  float4 b = background[i];
  b.x += 0.05f * ((float)p.x - b.x);
  b.y += 0.05f * ((float)p.y - b.y);
  b.z += 0.05f * ((float)p.z - b.z);
  b.w += 0.05f * ((float)p.w - b.w);
  background[i] = b;
}

int main() {
  const unsigned n = 3840 * 2160;
  uchar4* frame = (uchar4*)malloc(n * sizeof(uchar4));
  for (unsigned i = 0; i < n; i++) frame[i] = make_uchar4((unsigned char)(i % 256), 120, 60, 255);
  uchar4* dFrame;
  float4 *dBackground, first;
  cudaMalloc(&dFrame, n * sizeof(uchar4));
  cudaMalloc(&dBackground, n * sizeof(float4));
  cudaMemset(dBackground, 0, n * sizeof(float4));
  for (unsigned f = 0; f < 48; f++) {
    for (unsigned k = 0; k < 500; k++) frame[f * 3840 + k].y = 255;  // something moves
    cudaMemcpy(dFrame, frame, n * sizeof(uchar4), cudaMemcpyHostToDevice);
    blendIn<<<(n + 255) / 256, 256>>>(dFrame, dBackground, n);
  }
  cudaMemcpy(&first, dBackground, sizeof(first), cudaMemcpyDeviceToHost);
  printf("background green %.1f\n", first.y);
  cudaFree(dFrame);
  cudaFree(dBackground);
  free(frame);
  return 0;
}
