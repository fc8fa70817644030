// Dot product of two double vectors; every thread adds its product to the one result.
// With any argument each block reduces first and adds once.
#include <stdio.h>
__global__ void dot(const double* a, const double* b, double* sum, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, a[i] * b[i]);
}
__global__ void dotReduced(const double* a, const double* b, double* sum, unsigned n) {
  __shared__ double part[8];
  double s = 0;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    s += a[i] * b[i];
  for (int d = 16; d > 0; d /= 2) s += __shfl_down_sync(0xffffffffu, s, d);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = s;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < 8; w++) s += part[w];
    atomicAdd(sum, s);
  }
}
int main(int argc, char**) {
  const unsigned n = 1 << 20;
  const size_t bytes = n * sizeof(double);
  double *a, *b, *sum, result = 0;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaMalloc(&sum, sizeof(double));
  cudaMemset(a, 0x3f, bytes);
  cudaMemset(b, 0x40, bytes);
  cudaMemset(sum, 0, sizeof(double));
  if (argc > 1)
    dotReduced<<<528, 256>>>(a, b, sum, n);
  else
    dot<<<n / 256, 256>>>(a, b, sum, n);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("dot = %f\n", result);
  return 0;
}
