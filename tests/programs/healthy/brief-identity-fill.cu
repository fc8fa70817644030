// Initialises a 2048x2048 identity matrix with 16x16 blocks.
#include <stdio.h>
__global__ void identity(float* m, unsigned n) {
  unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < n && col < n) m[row * n + col] = row == col ? 1.0f : 0.0f;
}
int main() {
  const unsigned n = 2048;
  float *m, two[2] = {0, 0};
  cudaMalloc(&m, sizeof(float) * n * n);
  identity<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(m, n);
  cudaDeviceSynchronize();
  cudaMemcpy(two, m, sizeof two, cudaMemcpyDeviceToHost);
  printf("%f %f\n", two[0], two[1]);
  cudaFree(m);
  return 0;
}
