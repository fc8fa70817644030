// Transposes a 2048x2048 int matrix ten times through a 32x32 shared tile.
// With any argument the tile has one column of padding.
#include <stdio.h>
template <int WIDTH>
__global__ void transpose(int* in, int* out, unsigned n) {
  __shared__ int tile[32][WIDTH];
  unsigned x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}
int main(int argc, char**) {
  const unsigned n = 2048;
  const size_t bytes = sizeof(int) * n * n;
  int *in, *out, first = 0;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(in, 1, bytes);
  dim3 grid(n / 32, n / 32), block(32, 8);
  for (int r = 0; r < 10; r++) {
    if (argc > 1)
      transpose<33><<<grid, block>>>(in, out, n);
    else
      transpose<32><<<grid, block>>>(in, out, n);
  }
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("out[0] = %d\n", first);
  return 0;
}
