// Follows many test orbits with leapfrog steps, in double precision to keep the energy drift tiny.
#include <stdio.h>
#include <stdlib.h>

__global__ void leapfrog(const double* speed, double* drift, unsigned n, int steps, double dt) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double x = 1.0, y = 0.0, vx = 0.0, vy = speed[i];
  double energy = 0.5 * vy * vy - 1.0;
  for (int s = 0; s < steps; s++) {
    x += 0.5 * dt * vx;
    y += 0.5 * dt * vy;
    double inv = rsqrt(x * x + y * y), kick = dt * inv * inv * inv;
    vx -= kick * x;
    vy -= kick * y;
    x += 0.5 * dt * vx;
    y += 0.5 * dt * vy;
  }
  drift[i] = 0.5 * (vx * vx + vy * vy) - rsqrt(x * x + y * y) - energy;
}

int main() {
  const unsigned n = 1000000;
  double* host = (double*)malloc(n * sizeof(double));
  for (unsigned i = 0; i < n; i++) host[i] = 0.8 + 0.4 * i / n;
  double *dSpeed, *dDrift;
  cudaMalloc(&dSpeed, n * sizeof(double));
  cudaMalloc(&dDrift, n * sizeof(double));
  cudaMemcpy(dSpeed, host, n * sizeof(double), cudaMemcpyHostToDevice);
  leapfrog<<<(n + 127) / 128, 128>>>(dSpeed, dDrift, n, 4000, 1e-4);
  cudaMemcpy(host, dDrift, n * sizeof(double), cudaMemcpyDeviceToHost);
  printf("energy drift of orbit 0: %.3e\n", host[0]);
  cudaFree(dSpeed);
  cudaFree(dDrift);
  free(host);
  return 0;
}
