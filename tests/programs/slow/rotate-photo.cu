// Inverts the colours of an RGBA photo and turns it a quarter turn clockwise.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void invert(uint4* pixels, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uint4 p = pixels[i];
  pixels[i] = make_uint4(p.x ^ 0xffffffu, p.y ^ 0xffffffu, p.z ^ 0xffffffu, p.w ^ 0xffffffu);
}

__global__ void rotate90(const uint32_t* src, uint32_t* dst, unsigned width, unsigned height) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    uint32_t pixel = src[y * width + x];
    dst[x * height + (height - 1 - y)] = pixel;
  }
}

int main() {
  const unsigned width = 6000, height = 4000, n = width * height;
  const size_t bytes = n * sizeof(uint32_t);
  uint32_t* photo = (uint32_t*)malloc(bytes);
  for (unsigned i = 0; i < n; i++) photo[i] = 0xff000000u | (i * 40503u);
  uint32_t *dSrc, *dDst;
  cudaMalloc(&dSrc, bytes);
  cudaMalloc(&dDst, bytes);
  cudaMemcpy(dSrc, photo, bytes, cudaMemcpyHostToDevice);
  invert<<<(n / 4 + 255) / 256, 256>>>((uint4*)dSrc, n / 4);
  dim3 block(32, 8), grid((width + 31) / 32, (height + 7) / 8);
  rotate90<<<grid, block>>>(dSrc, dDst, width, height);
  cudaMemcpy(photo, dDst, bytes, cudaMemcpyDeviceToHost);
  printf("top left pixel %08x\n", photo[0]);
  cudaFree(dSrc);
  cudaFree(dDst);
  free(photo);
  return 0;
}
