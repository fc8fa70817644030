// The classic block sum with interleaved addressing and a strided index.
// With any argument it uses sequential addressing and finishes with warp shuffles.
#include <stdio.h>

template <bool SEQUENTIAL>
__global__ void reduce(float* in, float* out) {
  __shared__ float sdata[256];
  unsigned tid = threadIdx.x;
  sdata[tid] = in[blockIdx.x * blockDim.x + tid];
  __syncthreads();
  if (SEQUENTIAL) {
    for (unsigned s = blockDim.x / 2; s >= 32; s >>= 1) {
      if (tid < s) sdata[tid] += sdata[s + tid];
      __syncthreads();
    }
    if (tid >= 32) return;
    float v = sdata[tid];
    for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffff, v, d);
    if (tid == 0) out[blockIdx.x] = v;
  } else {
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
      unsigned index = 2 * s * tid;
      if (index < blockDim.x) sdata[index] += sdata[index + s];
      __syncthreads();
    }
    if (tid == 0) out[blockIdx.x] = sdata[0];
  }
}

int main(int argc, char**) {
  int n = 1 << 24;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n / 256 * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  if (argc > 1)
    reduce<true><<<n / 256, 256>>>(in, out);
  else
    reduce<false><<<n / 256, 256>>>(in, out);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
