// Adds two int vectors with 16 threads a block, after one warm-up launch.
// With any argument the blocks have 256 threads.
#include <stdio.h>
__global__ void add(int* a, int* b, int* c, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) c[i] = a[i] + b[i];
}
int main(int argc, char**) {
  const int n = 1 << 20, threads = argc > 1 ? 256 : 16, blocks = (n + threads - 1) / threads;
  const size_t bytes = n * sizeof(int);
  int *a, *b, *c, first = 0;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaMalloc(&c, bytes);
  cudaMemset(a, 1, bytes);
  cudaMemset(b, 2, bytes);
  add<<<blocks, threads>>>(a, b, c, n);
  cudaDeviceSynchronize();
  add<<<blocks, threads>>>(a, b, c, n);
  cudaMemcpy(&first, c, sizeof first, cudaMemcpyDeviceToHost);
  printf("c[0] = %#x\n", (unsigned)first);
  return 0;
}
