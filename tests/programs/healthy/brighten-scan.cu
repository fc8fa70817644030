// Brightens an 8-bit scan with saturating adds, sixteen pixels per thread.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void brighten(const uint4* in, uint4* out, unsigned amount, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned add = amount * 0x01010101u;
  uint4 p = in[i];
  out[i] = make_uint4(__vaddus4(p.x, add), __vaddus4(p.y, add), __vaddus4(p.z, add),
                      __vaddus4(p.w, add));
}

int main() {
  const unsigned pixels = 9600 * 7200, n = pixels / 16;
  uint8_t* scan = (uint8_t*)malloc(pixels);
  for (unsigned i = 0; i < pixels; i++) scan[i] = (uint8_t)(i * 7);
  uint4 *dIn, *dOut;
  cudaMalloc(&dIn, pixels);
  cudaMalloc(&dOut, pixels);
  cudaMemcpy(dIn, scan, pixels, cudaMemcpyHostToDevice);
  brighten<<<(n + 255) / 256, 256>>>(dIn, dOut, 40, n);
  cudaMemcpy(scan, dOut, pixels, cudaMemcpyDeviceToHost);
  printf("pixel 10 is now %d\n", scan[10]);
  cudaFree(dIn);
  cudaFree(dOut);
  free(scan);
  return 0;
}
