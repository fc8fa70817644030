// Fills a 2048x2048 matrix with row + column; neighbouring threads walk down a column.
// With any argument threadIdx.x picks the column, so that a warp writes along a row.
#include <stdio.h>

#define N 2048

template <bool ALONG_ROW>
__global__ void fill(float* m) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned row = ALONG_ROW ? y : x, col = ALONG_ROW ? x : y;
  m[row * N + col] = (float)(row + col);
}

int main(int argc, char**) {
  float *m, last = 0;
  cudaMalloc(&m, sizeof(float) * N * N);
  dim3 block(32, 8), grid(N / 32, N / 8);
  if (argc > 1)
    fill<true><<<grid, block>>>(m);
  else
    fill<false><<<grid, block>>>(m);
  cudaMemcpy(&last, &m[N * N - 1], sizeof last, cudaMemcpyDeviceToHost);
  printf("last = %f\n", last);
  return 0;
}
