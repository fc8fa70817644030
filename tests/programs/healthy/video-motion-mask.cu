// Marks the pixels that changed between consecutive 8-bit video frames, sixteen pixels a thread.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t PIXELS = (size_t)1920 * 1080, FRAMES = 48;

__device__ unsigned changed(unsigned a, unsigned b, unsigned limit) {
  return __vcmpgtu4(__vabsdiffu4(a, b), limit);
}

__global__ void motionMask(const uint4* __restrict__ video, uint4* __restrict__ mask,
                           unsigned limit, size_t n) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uint4 a = video[i], b = video[i + PIXELS / 16];
  mask[i] = make_uint4(changed(a.x, b.x, limit), changed(a.y, b.y, limit), changed(a.z, b.z, limit),
                       changed(a.w, b.w, limit));
}

int main() {
  const size_t bytes = PIXELS * FRAMES, n = (bytes - PIXELS) / 16;
  uint32_t* host = (uint32_t*)malloc(bytes);
  if (!host) return 1;
  for (size_t i = 0; i < bytes / 4; i++) host[i] = (uint32_t)(i * 2654435761u) & 0x3f3f3f3fu;
  uint4 *video, *mask;
  cudaMalloc(&video, bytes);
  cudaMalloc(&mask, bytes - PIXELS);
  cudaMemcpy(video, host, bytes, cudaMemcpyHostToDevice);
  motionMask<<<(unsigned)((n + 255) / 256), 256>>>(video, mask, 20u * 0x01010101u, n);
  cudaError_t err = cudaMemcpy(host, mask, PIXELS, cudaMemcpyDeviceToHost);
  const uint8_t* first = (const uint8_t*)host;
  size_t moving = 0;
  for (size_t i = 0; i < PIXELS; i++) moving += first[i] != 0;
  printf("moving pixels in the first frame %zu\n", moving);
  cudaFree(video);
  cudaFree(mask);
  free(host);
  return err != cudaSuccess;
}
