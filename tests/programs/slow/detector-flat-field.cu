// Flat-field corrects a series of X-ray detector frames, handing each back before the next is
// exposed.
#include <stdio.h>
#include <stdlib.h>

__global__ void correct(float* frame, const float* gain, float dark, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) frame[i] = (frame[i] - dark) * gain[i];
}

int main() {
  const unsigned n = 3072 * 2048;
  const size_t bytes = n * sizeof(float);
  float* raw = (float*)malloc(bytes);
  float* clean = (float*)malloc(bytes);
  if (!raw || !clean) exit(1);
  for (unsigned i = 0; i < n; i++) {
    raw[i] = 900.0f + (float)(i % 211);
    clean[i] = 0.95f + (float)(i % 11) * 0.01f;
  }
  float *frame, *gain;
  cudaMalloc(&frame, bytes);
  cudaMalloc(&gain, bytes);
  cudaMemcpy(gain, clean, bytes, cudaMemcpyHostToDevice);
  float monitor = 0.0f;
  for (int shot = 0; shot < 24; shot++) {
    raw[n / 2] = 1000.0f + 0.01f * monitor;
    cudaMemcpy(frame, raw, bytes, cudaMemcpyHostToDevice);
    correct<<<(n + 255) / 256, 256>>>(frame, gain, 96.0f, n);
    if (cudaMemcpy(clean, frame, bytes, cudaMemcpyDeviceToHost) != cudaSuccess) exit(1);
    monitor = clean[n / 2];
  }
  printf("beam monitor %.2f\n", monitor);
  cudaFree(frame);
  cudaFree(gain);
  free(raw);
  free(clean);
  return 0;
}
