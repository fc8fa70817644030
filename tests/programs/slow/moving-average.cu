// Five-point moving average of a long signal, staged through shared memory.
#include <stdio.h>
#include <stdlib.h>

#define BLOCK 128
#define RADIUS 2
#define MAX_TILE 12000

__global__ void smooth(const float* in, float* out) {
  __shared__ float tile[MAX_TILE];
  unsigned t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  tile[t] = in[i];
  if (t < 2 * RADIUS) tile[t + BLOCK] = in[i + BLOCK];
  __syncthreads();
  float sum = 0.0f;
  for (unsigned k = 0; k <= 2 * RADIUS; k++) sum += tile[t + k];
  out[i] = sum * 0.2f;
}

int main() {
  const unsigned n = 1u << 24, padded = n + 2 * RADIUS;
  float* signal = (float*)malloc(padded * sizeof(float));
  for (unsigned i = 0; i < padded; i++) signal[i] = (float)(i % 31);
  float *dIn, *dOut;
  cudaMalloc(&dIn, padded * sizeof(float));
  cudaMalloc(&dOut, n * sizeof(float));
  cudaMemcpy(dIn, signal, padded * sizeof(float), cudaMemcpyHostToDevice);
  for (int rep = 0; rep < 30; rep++) smooth<<<n / BLOCK, BLOCK>>>(dIn, dOut);
  cudaMemcpy(signal, dOut, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("out[100] = %f\n", signal[100]);
  cudaFree(dIn);
  cudaFree(dOut);
  free(signal);
  return 0;
}
