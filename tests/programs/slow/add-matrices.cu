// Adds two square matrices element by element.
#include <stdio.h>
#include <stdlib.h>

#define N 2048
#define BLOCK_SIZE 64

__global__ void matAdd(const int* a, const int* b, int* c) {
  unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < N && col < N) c[row * N + col] = a[row * N + col] + b[row * N + col];
}

int main() {
  const size_t bytes = sizeof(int) * N * N;
  int *a = (int*)malloc(bytes), *b = (int*)malloc(bytes);
  for (int i = 0; i < N * N; i++) {
    a[i] = i % 100;
    b[i] = 7;
  }
  int *dA, *dB, *dC;
  cudaMalloc(&dA, bytes);
  cudaMalloc(&dB, bytes);
  cudaMalloc(&dC, bytes);
  cudaMemcpy(dA, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dB, b, bytes, cudaMemcpyHostToDevice);
  cudaMemset(dC, 0, bytes);
  dim3 block(BLOCK_SIZE, BLOCK_SIZE), grid(N / BLOCK_SIZE, N / BLOCK_SIZE);
  matAdd<<<grid, block>>>(dA, dB, dC);
  cudaDeviceSynchronize();
  cudaMemcpy(a, dC, bytes, cudaMemcpyDeviceToHost);
  printf("c[42] = %d\n", a[42]);
  cudaFree(dA);
  cudaFree(dB);
  cudaFree(dC);
  free(a);
  free(b);
  return 0;
}
