// Leapfrog simulation, in double precision, of a struck square membrane with clamped edges.
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned N = 3000;

__global__ void advance(const double* __restrict__ now, double* __restrict__ older, double c2) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x + 1,
           y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (x >= N - 1 || y >= N - 1) return;
  unsigned i = y * N + x;
  double u = now[i];
  older[i] =
      2.0 * u - older[i] + c2 * (now[i - 1] + now[i + 1] + now[i - N] + now[i + N] - 4.0 * u);
}

int main() {
  const size_t n = (size_t)N * N, centre = n / 2 + N / 2;
  double* host = (double*)calloc(n, sizeof(double));
  if (!host) return 1;
  host[centre] = 1.0;
  double *now, *older;
  cudaMalloc(&now, n * sizeof(double));
  cudaMalloc(&older, n * sizeof(double));
  cudaMemcpy(now, host, n * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpy(older, now, n * sizeof(double), cudaMemcpyDeviceToDevice);
  for (int step = 0; step < 600; step++) {
    advance<<<dim3((N + 63) / 64, (N + 3) / 4), dim3(64, 4)>>>(now, older, 0.25);
    double* swap = now;
    now = older;
    older = swap;
  }
  cudaError_t err = cudaMemcpy(host, now + centre + 100, sizeof(double), cudaMemcpyDeviceToHost);
  printf("displacement at the pickup %.6e\n", host[0]);
  cudaFree(now);
  cudaFree(older);
  free(host);
  return err != cudaSuccess;
}
