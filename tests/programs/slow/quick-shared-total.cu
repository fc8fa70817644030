// Sums each block's floats by atomically adding them all to one shared variable.
// With any argument the block sums with warp shuffles and no atomics.
#include <stdio.h>

__global__ void sumAtomic(float* a, float* out) {
  __shared__ float total;
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, a[i]);
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}

__global__ void sumShuffle(float* a, float* out) {
  __shared__ float part[8];
  float v = a[blockIdx.x * blockDim.x + threadIdx.x];
  for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffff, v, d);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = v;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < 8; w++) v += part[w];
    out[blockIdx.x] = v;
  }
}

int main(int argc, char**) {
  int n = 1 << 20;
  float *a, *out;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&out, n / 256 * sizeof(float));
  cudaMemset(a, 0x3f, n * sizeof(float));
  if (argc > 1)
    sumShuffle<<<n / 256, 256>>>(a, out);
  else
    sumAtomic<<<n / 256, 256>>>(a, out);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
