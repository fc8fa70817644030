// Computes each particle's weight from the mass field of an array of structs.
// With any argument the masses are kept in an array of their own.
#include <stdio.h>
struct Particle {
  float x, y, z, vx, vy, vz, mass, charge;
};
__global__ void weighStructs(const Particle* p, float* w, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) w[i] = 9.81f * p[i].mass;
}
__global__ void weighArray(const float* mass, float* w, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) w[i] = 9.81f * mass[i];
}
int main(int argc, char**) {
  const unsigned n = 1 << 22;
  Particle* p;
  float *mass, *w, first = 0;
  cudaMalloc(&p, n * sizeof(Particle));
  cudaMalloc(&mass, n * sizeof(float));
  cudaMalloc(&w, n * sizeof(float));
  cudaMemset(p, 0, n * sizeof(Particle));
  cudaMemset(mass, 0, n * sizeof(float));
  for (int r = 0; r < 3; r++) {
    if (argc > 1)
      weighArray<<<n / 256, 256>>>(mass, w, n);
    else
      weighStructs<<<n / 256, 256>>>(p, w, n);
  }
  cudaMemcpy(&first, w, sizeof first, cudaMemcpyDeviceToHost);
  printf("w[0] = %f\n", first);
  return 0;
}
