// A 63-tap FIR low-pass filter with its taps in constant memory and a shared tile of samples.
#include <stdio.h>
#include <stdlib.h>

#define TAPS 63
#define BLOCK 256

__constant__ float taps[TAPS];

__global__ void fir(const float* in, float* out) {
  __shared__ float tile[BLOCK + TAPS - 1];
  unsigned t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  tile[t] = in[i];
  if (t < TAPS - 1) tile[t + BLOCK] = in[i + BLOCK];
  __syncthreads();
  float sum = 0.0f;
  for (unsigned k = 0; k < TAPS; k++) sum += taps[k] * tile[t + k];
  out[i] = sum;
}

int main() {
  const unsigned n = 1u << 24, padded = n + TAPS - 1;
  float window[TAPS];
  for (int k = 0; k < TAPS; k++) window[k] = (float)(32 - abs(k - 31)) / 1024.0f;
  cudaMemcpyToSymbol(taps, window, sizeof(window));
  float* samples = (float*)malloc(padded * sizeof(float));
  for (unsigned i = 0; i < padded; i++) samples[i] = i % 400 < 200 ? 1.0f : -1.0f;
  float *dIn, *dOut;
  cudaMalloc(&dIn, padded * sizeof(float));
  cudaMalloc(&dOut, n * sizeof(float));
  cudaMemcpy(dIn, samples, padded * sizeof(float), cudaMemcpyHostToDevice);
  for (int rep = 0; rep < 10; rep++) fir<<<n / BLOCK, BLOCK>>>(dIn, dOut);
  cudaMemcpy(samples, dOut, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("out[160] = %f\n", samples[160]);
  cudaFree(dIn);
  cudaFree(dOut);
  free(samples);
  return 0;
}
