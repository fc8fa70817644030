// Squared distances between all rows of two 512x512 matrices; each thread walks its own row of b.
// With any argument the rows are staged through padded shared tiles.
#include <stdio.h>
const unsigned N = 512;
__global__ void distances(float* a, float* b, float* d) {
  unsigned j = blockIdx.x * 32 + threadIdx.x, i = blockIdx.y * 32 + threadIdx.y;
  float s = 0;
  for (unsigned k = 0; k < N; k++) {
    float t = a[i * N + k] - b[j * N + k];
    s += t * t;
  }
  d[i * N + j] = s;
}
__global__ void distancesTiled(const float* a, const float* b, float* d) {
  __shared__ float sa[32][32], sb[32][33];
  unsigned x = threadIdx.x, y = threadIdx.y, j0 = blockIdx.x * 32, i = blockIdx.y * 32 + y;
  float s = 0;
  for (unsigned k0 = 0; k0 < N; k0 += 32) {
    sa[y][x] = a[i * N + k0 + x];
    sb[y][x] = b[(j0 + y) * N + k0 + x];
    __syncthreads();
    for (int k = 0; k < 32; k++) {
      float t = sa[y][k] - sb[x][k];
      s += t * t;
    }
    __syncthreads();
  }
  d[i * N + j0 + x] = s;
}
int main(int argc, char**) {
  const size_t bytes = sizeof(float) * N * N;
  float *a, *b, *d, first = 0;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaMalloc(&d, bytes);
  cudaMemset(a, 0x3f, bytes);
  cudaMemset(b, 0, bytes);
  dim3 block(32, 32), grid(N / 32, N / 32);
  if (argc > 1)
    distancesTiled<<<grid, block>>>(a, b, d);
  else
    distances<<<grid, block>>>(a, b, d);
  cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost);
  printf("d[0][0] = %f\n", first);
  return 0;
}
