// Diffuses heat down the layers of many independent soil columns of a land-surface model.
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned THREADS = 128;

__global__ void diffuse(double* temp, size_t columns, unsigned layers, int steps, double air) {
  extern __shared__ double work[];
  size_t c = (size_t)blockIdx.x * THREADS + threadIdx.x;
  unsigned top = threadIdx.x * layers;
  for (unsigned k = 0; k < layers; k++) work[top + k] = temp[k * columns + c];
  for (int s = 0; s < steps; s++) {
    double above = air, here = work[top];
    for (unsigned k = 0; k + 1 < layers; k++) {
      double below = work[top + k + 1];
      work[top + k] = here + 0.2 * (above - 2.0 * here + below);
      above = here;
      here = below;
    }
  }
  for (unsigned k = 0; k < layers; k++) temp[k * columns + c] = work[top + k];
}

int main() {
  const size_t columns = 1 << 19;
  const unsigned layers = 24;
  const size_t n = columns * layers;
  double* host = (double*)malloc(n * sizeof(double));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = 280.0 + (double)(i % 37) * 0.1;
  double* temp;
  cudaMalloc(&temp, n * sizeof(double));
  cudaMemcpy(temp, host, n * sizeof(double), cudaMemcpyHostToDevice);
  for (int hour = 0; hour < 12; hour++)
    diffuse<<<columns / THREADS, THREADS, sizeof(double) * THREADS * layers>>>(
        temp, columns, layers, 60, 283.0 + hour);
  cudaError_t err = cudaMemcpy(host, temp, sizeof(double), cudaMemcpyDeviceToHost);
  printf("topsoil temperature %.3f K\n", host[0]);
  cudaFree(temp);
  free(host);
  return err != cudaSuccess;
}
