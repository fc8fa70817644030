// Counts the zeros in an array with one atomicAdd per element on a global counter.
// With any argument threads count privately and each block does a single atomicAdd.
#include <stdio.h>

__global__ void countZeros(int* a, int* count, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n && a[i] == 0) atomicAdd(count, 1);
}

__global__ void countByBlock(int* a, int* count, int n) {
  __shared__ int part[8];
  int c = 0;
  for (int i = (int)(blockIdx.x * blockDim.x + threadIdx.x); i < n;
       i += (int)(gridDim.x * blockDim.x))
    c += a[i] == 0;
  c = (int)__reduce_add_sync(0xffffffff, (unsigned)c);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = c;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < 8; w++) c += part[w];
    atomicAdd(count, c);
  }
}

int main(int argc, char**) {
  int n = 1 << 24, *a, *count, result = 0;
  cudaMalloc(&a, n * sizeof(int));
  cudaMalloc(&count, sizeof(int));
  cudaMemset(a, 0, n * sizeof(int));
  cudaMemset(count, 0, sizeof(int));
  if (argc > 1)
    countByBlock<<<1024, 256>>>(a, count, n);
  else
    countZeros<<<n / 256, 256>>>(a, count, n);
  cudaMemcpy(&result, count, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d zeros\n", result);
  return 0;
}
