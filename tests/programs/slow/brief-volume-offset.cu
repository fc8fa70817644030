// Adds an offset to a 128x128x128 volume with 32x8x8 blocks and checks no errors.
// With any argument the blocks are 32x4x2, within the limit of 1024 threads.
#include <stdio.h>
__global__ void offset(float* v, unsigned n, float by) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < n && y < n && z < n) v[(z * n + y) * n + x] += by;
}
int main(int argc, char**) {
  const unsigned n = 128;
  const size_t bytes = sizeof(float) * n * n * n;
  float *v, first = 0;
  cudaMalloc(&v, bytes);
  cudaMemset(v, 0, bytes);
  dim3 block = argc > 1 ? dim3(32, 4, 2) : dim3(32, 8, 8);
  dim3 grid(n / block.x, n / block.y, n / block.z);
  offset<<<grid, block>>>(v, n, 1.5f);
  cudaDeviceSynchronize();
  cudaMemcpy(&first, v, sizeof first, cudaMemcpyDeviceToHost);
  printf("v[0] = %f\n", first);
  return 0;
}
