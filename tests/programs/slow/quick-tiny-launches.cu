// Adds two vectors 256 elements at a time, with a launch for each piece.
// With any argument one launch covers the whole vector.
#include <stdio.h>

__global__ void add(float* a, float* b, float* c, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) c[i] = a[i] + b[i];
}

int main(int argc, char**) {
  int n = 1 << 20;
  float *a, *b, *c;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMalloc(&c, n * sizeof(float));
  if (argc > 1) {
    add<<<n / 256, 256>>>(a, b, c, n);
  } else {
    for (int at = 0; at < n; at += 256) add<<<1, 256>>>(a + at, b + at, c + at, 256);
  }
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
