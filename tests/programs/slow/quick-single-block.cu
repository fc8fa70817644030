// Adds two vectors with a grid-stride loop, launched as one block.
// With any argument the grid has a thread for every element.
#include <stdio.h>

__global__ void add(float* a, float* b, float* c, int n) {
  int stride = (int)(gridDim.x * blockDim.x);
  for (int i = (int)(blockIdx.x * blockDim.x + threadIdx.x); i < n; i += stride) c[i] = a[i] + b[i];
}

int main(int argc, char**) {
  int n = 1 << 20;
  float *a, *b, *c;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMalloc(&c, n * sizeof(float));
  add<<<(argc > 1 ? n / 256 : 1), 256>>>(a, b, c, n);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
