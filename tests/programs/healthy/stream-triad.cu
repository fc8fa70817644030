// The STREAM triad on three long vectors of doubles, timed with events.
#include <stdio.h>
#include <stdlib.h>

__global__ void triad(double* a, const double* b, const double* c, double scalar, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + scalar * c[i];
}

int main() {
  const unsigned n = 12000001;
  const size_t bytes = n * sizeof(double);
  double* host = (double*)malloc(bytes);
  for (unsigned i = 0; i < n; i++) host[i] = 0.5 * i;
  double *a, *b, *c;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
  cudaMalloc(&c, bytes);
  cudaMemcpy(b, host, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(c, b, bytes, cudaMemcpyDeviceToDevice);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  triad<<<(n + 255) / 256, 256>>>(a, b, c, 3.0, n);  // warm-up
  cudaEventRecord(start);
  for (int r = 0; r < 200; r++) triad<<<(n + 255) / 256, 256>>>(a, b, c, 3.0, n);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0.0f;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%.0f GB/s\n", 200 * 3e-6 * (double)bytes / ms);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
  free(host);
  return 0;
}
