// 100 Jacobi sweeps over a 200x200x200 cube whose faces are held at one.
#include <stdio.h>
__global__ void sweep(const float* u, float* v, unsigned n) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= n || y >= n || z >= n) return;
  unsigned plane = n * n, i = z * plane + y * n + x;
  if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1)
    v[i] = 1.0f;
  else
    v[i] = (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] + u[i - plane] + u[i + plane]) * (1.0f / 6);
}
int main() {
  const unsigned n = 200;
  const size_t bytes = sizeof(float) * n * n * n;
  float *u, *v, value = 0;
  cudaMalloc(&u, bytes);
  cudaMalloc(&v, bytes);
  cudaMemset(u, 0, bytes);
  dim3 block(32, 4, 2), grid((n + 31) / 32, n / 4, n / 2);
  for (int t = 0; t < 50; t++) {
    sweep<<<grid, block>>>(u, v, n);
    sweep<<<grid, block>>>(v, u, n);
  }
  cudaMemcpy(&value, u + ((5 * n + 5) * n + 5), sizeof value, cudaMemcpyDeviceToHost);
  printf("u[5][5][5] = %f\n", value);
  return 0;
}
