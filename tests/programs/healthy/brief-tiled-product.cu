// The textbook 16x16 tiled product of two 1024x1024 int matrices.
#include <stdio.h>
__global__ void multiply(int* a, int* b, int* c, unsigned n) {
  __shared__ int sa[16][16], sb[16][16];
  unsigned x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  int sum = 0;
  for (unsigned t = 0; t < n; t += 16) {
    sa[y][x] = a[row * n + t + x];
    sb[y][x] = b[(t + y) * n + col];
    __syncthreads();
    for (int k = 0; k < 16; k++) sum += sa[y][k] * sb[k][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
int main() {
  const unsigned n = 1024;
  const size_t bytes = sizeof(int) * n * n;
  int *a, *b, *c, first = 0;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaMalloc(&c, bytes);
  cudaMemset(a, 0xff, bytes);
  cudaMemset(b, 0xff, bytes);
  multiply<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, b, c, n);
  cudaMemcpy(&first, c, sizeof first, cudaMemcpyDeviceToHost);
  printf("c[0] = %d\n", first);
  return 0;
}
