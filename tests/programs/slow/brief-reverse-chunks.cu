// Reverses each run of 128 floats through shared memory, asking for 48 KB a block to be safe.
// With any argument it asks for only the 512 bytes that a block uses.
#include <stdio.h>
__global__ void reverse(const float* in, float* out) {
  extern __shared__ float buf[];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  buf[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = buf[blockDim.x - 1 - threadIdx.x];
}
int main(int argc, char**) {
  const int n = 1 << 24;
  const size_t shared = argc > 1 ? 512 : 49152;
  float *in, *out, first = 0;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(in, 0x3f, n * sizeof(float));
  for (int r = 0; r < 10; r++) reverse<<<n / 128, 128, shared>>>(in, out);
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("out[0] = %f\n", first);
  return 0;
}
