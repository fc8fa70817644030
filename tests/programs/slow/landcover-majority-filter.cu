// Cleans a land-cover map by giving each pixel the commonest class in its 7x7 neighbourhood.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned W = 2048, H = 2048, CLASSES = 96, SPAN = 7, PITCH = W + 32;

__global__ void majority(const uint8_t* padded, uint8_t* out) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int votes[CLASSES] = {0};
  int most = 0;
  uint8_t winner = 0;
  for (unsigned dy = 0; dy < SPAN; dy++)
    for (unsigned dx = 0; dx < SPAN; dx++) {
      uint8_t cls = padded[(y + dy) * PITCH + x + dx];
      int count = ++votes[cls];
      if (count > most) {
        most = count;
        winner = cls;
      }
    }
  out[y * W + x] = winner;
}

int main() {
  const size_t n = (size_t)PITCH * (H + SPAN);
  uint8_t* host = (uint8_t*)malloc(n);
  if (!host) return 1;
  uint32_t seed = 11;
  for (size_t i = 0; i < n; i++) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = (uint8_t)((seed >> 16) % CLASSES);
  }
  uint8_t *padded, *out;
  cudaMalloc(&padded, n);
  cudaMalloc(&out, (size_t)W * H);
  cudaMemcpy(padded, host, n, cudaMemcpyHostToDevice);
  majority<<<dim3(W / 32, H / 8), dim3(32, 8)>>>(padded, out);
  cudaError_t err = cudaMemcpy(host, out, (size_t)W * H, cudaMemcpyDeviceToHost);
  printf("class at the centre %d\n", host[H / 2 * W + W / 2]);
  cudaFree(padded);
  cudaFree(out);
  free(host);
  return err != cudaSuccess;
}
