// Evaluates a polynomial whose coefficients are in constant memory; all lanes read the same one.
#include <stdio.h>
__constant__ float coef[32];
__global__ void horner(const float* x, float* y, unsigned n, int degree) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float v = x[i], p = 0;
  for (int k = degree; k >= 0; k--) p = p * v + coef[k];
  y[i] = p;
}
int main() {
  const unsigned n = 1 << 22;
  float host[32], *x, *y, first = 0;
  for (int k = 0; k < 32; k++) host[k] = 1.0f / (float)(k + 1);
  cudaMemcpyToSymbol(coef, host, sizeof host);
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&y, n * sizeof(float));
  cudaMemset(x, 0x3e, n * sizeof(float));
  for (int r = 0; r < 10; r++) horner<<<n / 256, 256>>>(x, y, n, 31);
  cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
  printf("p = %f\n", first);
  return 0;
}
