// Propagates debris orbits for a day; metre accuracy over thousands of steps needs double
// precision.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr double MU = 398600.4418;

__global__ void propagate(double2* position, double2* velocity, double dt, int steps, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double2 p = position[i], v = velocity[i];
  for (int s = 0; s < steps; s++) {
    p.x += 0.5 * dt * v.x;
    p.y += 0.5 * dt * v.y;
    double inv = rsqrt(p.x * p.x + p.y * p.y), pull = -MU * dt * inv * inv * inv;
    v.x += pull * p.x;
    v.y += pull * p.y;
    p.x += 0.5 * dt * v.x;
    p.y += 0.5 * dt * v.y;
  }
  position[i] = p;
  velocity[i] = v;
}

int main() {
  const unsigned n = 500000;
  const size_t bytes = n * sizeof(double2);
  double2* host = (double2*)malloc(bytes);
  if (!host) return 1;
  double2 *position, *velocity;
  cudaMalloc(&position, bytes);
  cudaMalloc(&velocity, bytes);
  for (unsigned i = 0; i < n; i++) host[i] = make_double2(6900.0 + 0.002 * i, 0.0);
  cudaMemcpy(position, host, bytes, cudaMemcpyHostToDevice);
  for (unsigned i = 0; i < n; i++) host[i] = make_double2(0.0, sqrt(MU / host[i].x));
  cudaMemcpy(velocity, host, bytes, cudaMemcpyHostToDevice);
  for (int hour = 0; hour < 24; hour++)
    propagate<<<(n + 255) / 256, 256>>>(position, velocity, 2.0, 1800, n);
  cudaError_t err = cudaMemcpy(host, position, bytes, cudaMemcpyDeviceToHost);
  printf("orbit radius %.3f km\n", hypot(host[0].x, host[0].y));
  cudaFree(position);
  cudaFree(velocity);
  free(host);
  return err != cudaSuccess;
}
