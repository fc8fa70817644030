// Adds 1 to a 1024x1024 matrix with 64x64 blocks and never checks for errors.
// With any argument the blocks are 32x8, within the limit of 1024 threads.
#include <stdio.h>

#define N 1024

__global__ void addOne(float* m) {
  unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < N && col < N) m[row * N + col] += 1.0f;
}

int main(int argc, char**) {
  float *m, first = 0;
  cudaMalloc(&m, sizeof(float) * N * N);
  cudaMemset(m, 0, sizeof(float) * N * N);
  dim3 block = argc > 1 ? dim3(32, 8) : dim3(64, 64);
  dim3 grid(N / block.x, N / block.y);
  addOne<<<grid, block>>>(m);
  cudaMemcpy(&first, m, sizeof first, cudaMemcpyDeviceToHost);
  printf("m[0] = %f\n", first);
  return 0;
}
