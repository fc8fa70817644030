// Jacobi sweeps for the steady temperature of a plate with one hot edge, in double precision.
#include <stdio.h>
#include <stdlib.h>

__global__ void jacobi(const double* __restrict__ u, double* __restrict__ next, unsigned n) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x + 1;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (x < n - 1 && y < n - 1) {
    unsigned c = y * n + x;
    next[c] = 0.25 * (u[c - 1] + u[c + 1] + u[c - n] + u[c + n]);
  }
}

int main() {
  const size_t n = 3074, bytes = n * n * sizeof(double);
  double* plate = (double*)malloc(bytes);
  for (size_t i = 0; i < n * n; i++) plate[i] = i < n ? 100.0 : 20.0;
  double *u, *next;
  cudaMalloc(&u, bytes);
  cudaMalloc(&next, bytes);
  cudaMemcpy(u, plate, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(next, u, bytes, cudaMemcpyDeviceToDevice);
  dim3 block(64, 4), grid((n - 2) / 64, (n - 2) / 4);
  for (int sweep = 0; sweep < 600; sweep++) {
    jacobi<<<grid, block>>>(u, next, n);
    double* old = u;
    u = next;
    next = old;
  }
  cudaMemcpy(plate, u, bytes, cudaMemcpyDeviceToHost);
  printf("ten rows in: %.8f\n", plate[10 * n + n / 2]);
  cudaFree(u);
  cudaFree(next);
  free(plate);
  return 0;
}
