// Dot product of two vectors: a shared-memory sum per block, finished on the host.
#include <stdio.h>
#include <stdlib.h>

const unsigned threadsPerBlock = 256;
const unsigned blocksPerGrid = 32;

__global__ void dot(const float* a, const float* b, float* partial, unsigned n) {
  __shared__ float cache[threadsPerBlock];
  float sum = 0.0f;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    sum += a[i] * b[i];
  cache[threadIdx.x] = sum;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) cache[threadIdx.x] += cache[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) partial[blockIdx.x] = cache[0];
}

int main() {
  const unsigned n = 1u << 24;
  const size_t bytes = n * sizeof(float);
  float *a = (float*)malloc(bytes), *b = (float*)malloc(bytes);
  for (unsigned i = 0; i < n; i++) {
    a[i] = (float)(i % 7);
    b[i] = (float)(i % 5) * 0.5f;
  }
  float *dA, *dB, *dPartial, partial[blocksPerGrid];
  cudaMalloc(&dA, bytes);
  cudaMalloc(&dB, bytes);
  cudaMalloc(&dPartial, sizeof(partial));
  cudaMemcpy(dA, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dB, b, bytes, cudaMemcpyHostToDevice);
  dot<<<blocksPerGrid, threadsPerBlock>>>(dA, dB, dPartial, n);
  cudaMemcpy(partial, dPartial, sizeof(partial), cudaMemcpyDeviceToHost);
  double result = 0.0;
  for (float part : partial) result += part;
  printf("dot = %.1f\n", result);
  cudaFree(dA);
  cudaFree(dB);
  cudaFree(dPartial);
  free(a);
  free(b);
  return 0;
}
