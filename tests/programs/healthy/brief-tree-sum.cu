// Sums ints with a grid-stride loop and a shared-memory tree, then sums the partial sums in one
// block.
#include <stdio.h>
__global__ void reduce(const int* in, int* out, unsigned n) {
  __shared__ int s[256];
  unsigned t = threadIdx.x;
  int sum = 0;
  for (unsigned i = blockIdx.x * 256 + t; i < n; i += gridDim.x * 256) sum += in[i];
  s[t] = sum;
  __syncthreads();
  for (unsigned d = 128; d > 0; d /= 2) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
int main() {
  const unsigned n = 1 << 23;
  int *in, *part, *total, result = 0;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&part, 1024 * sizeof(int));
  cudaMalloc(&total, sizeof(int));
  cudaMemset(in, 0xff, n * sizeof(int));
  reduce<<<1024, 256>>>(in, part, n);
  reduce<<<1, 256>>>(part, total, 1024);
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  printf("sum = %d\n", result);
  return 0;
}
