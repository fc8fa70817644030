// Computes the x momentum of particles held in an array of structs.
// With any argument the particles are held as a struct of arrays.
#include <stdio.h>

struct Particle {
  float x, y, z, vx, vy, vz, mass, charge;
};

__global__ void momentumAos(Particle* p, float* out, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) out[i] = p[i].mass * p[i].vx;
}

__global__ void momentumSoa(float* mass, float* vx, float* out, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) out[i] = mass[i] * vx[i];
}

int main(int argc, char**) {
  int n = 1 << 22;
  float *data, *out;
  cudaMalloc(&data, n * sizeof(Particle));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(data, 0, n * sizeof(Particle));
  for (int step = 0; step < 10; step++) {
    if (argc > 1)
      momentumSoa<<<n / 256, 256>>>(data, data + n, out, n);
    else
      momentumAos<<<n / 256, 256>>>((Particle*)data, out, n);
  }
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
