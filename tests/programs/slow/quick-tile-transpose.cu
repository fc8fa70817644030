// Transposes a 2048x2048 matrix through a 32x32 shared tile.
// With any argument the tile is padded to 33 columns.
#include <stdio.h>

#define N 2048

template <int PAD>
__global__ void transpose(float* in, float* out) {
  __shared__ float tile[32][32 + PAD];
  unsigned x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * N + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (unsigned j = 0; j < 32; j += 8) out[(y + j) * N + x] = tile[threadIdx.x][threadIdx.y + j];
}

int main(int argc, char**) {
  float *in, *out;
  cudaMalloc(&in, sizeof(float) * N * N);
  cudaMalloc(&out, sizeof(float) * N * N);
  dim3 block(32, 8), grid(N / 32, N / 32);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  if (argc > 1)
    transpose<1><<<grid, block>>>(in, out);
  else
    transpose<0><<<grid, block>>>(in, out);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
