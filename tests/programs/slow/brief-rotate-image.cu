// Rotates a 2048x2048 float image by a quarter turn, reading rows and writing columns.
// With any argument it goes through a padded shared tile and writes rows.
#include <stdio.h>
__global__ void rotate(const float* in, float* out, unsigned n) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[(n - 1 - x) * n + y] = in[y * n + x];
}
__global__ void rotateTiled(const float* in, float* out, unsigned n) {
  __shared__ float t[32][33];
  unsigned x0 = blockIdx.x * 32, y0 = blockIdx.y * 32, x = threadIdx.x, y = threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8) t[y + j][x] = in[(y0 + y + j) * n + x0 + x];
  __syncthreads();
  for (unsigned j = 0; j < 32; j += 8) out[(n - 1 - x0 - y - j) * n + y0 + x] = t[x][y + j];
}
int main(int argc, char**) {
  const unsigned n = 2048;
  const size_t bytes = sizeof(float) * n * n;
  float *in, *out, first = 0;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(in, 0x3f, bytes);
  if (argc > 1)
    rotateTiled<<<dim3(n / 32, n / 32), dim3(32, 8)>>>(in, out, n);
  else
    rotate<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(in, out, n);
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("corner %f\n", first);
  return 0;
}
