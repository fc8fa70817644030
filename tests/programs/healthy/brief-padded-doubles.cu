// Transposes a 2000x3000 double matrix through a padded shared tile.
#include <stdio.h>
__global__ void transpose(const double* in, double* out, unsigned rows, unsigned cols) {
  __shared__ double tile[32][33];
  unsigned x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8)
    if (x < cols && y + j < rows) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * cols + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8)
    if (x < rows && y + j < cols) out[(y + j) * rows + x] = tile[threadIdx.x][threadIdx.y + j];
}
int main() {
  const unsigned rows = 2000, cols = 3000;
  const size_t bytes = sizeof(double) * rows * cols;
  double *in, *out, first = 0;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(in, 0x40, bytes);
  dim3 grid((cols + 31) / 32, (rows + 31) / 32), block(32, 8);
  for (int r = 0; r < 10; r++) transpose<<<grid, block>>>(in, out, rows, cols);
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("out[0] = %f\n", first);
  return 0;
}
