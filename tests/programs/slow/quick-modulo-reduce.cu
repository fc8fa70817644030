// The classic block sum that picks its working threads with a modulo.
// With any argument the working threads are contiguous and the last warp uses shuffles.
#include <stdio.h>

template <bool SEQUENTIAL>
__global__ void reduce(int* in, int* out) {
  __shared__ int sdata[256];
  unsigned tid = threadIdx.x;
  sdata[tid] = in[blockIdx.x * blockDim.x + tid];
  __syncthreads();
  if (SEQUENTIAL) {
    for (unsigned s = blockDim.x / 2; s >= 32; s >>= 1) {
      if (tid < s) sdata[tid] += sdata[s + tid];
      __syncthreads();
    }
    if (tid >= 32) return;
    int v = sdata[tid];
    for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffff, v, d);
    if (tid == 0) out[blockIdx.x] = v;
  } else {
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
      if (tid % (2 * s) == 0) sdata[tid] += sdata[tid + s];
      __syncthreads();
    }
    if (tid == 0) out[blockIdx.x] = sdata[0];
  }
}

int main(int argc, char**) {
  int n = 1 << 22;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n / 256 * sizeof(int));
  cudaMemset(in, 0, n * sizeof(int));
  if (argc > 1)
    reduce<true><<<n / 256, 256>>>(in, out);
  else
    reduce<false><<<n / 256, 256>>>(in, out);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
