// Integrates an ensemble of damped pendulums with the symplectic Euler method.
#include <math.h>
#include <stdio.h>

constexpr unsigned N = 40000;

__global__ void kick(const float* angle, float* rate, float dt) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N) rate[i] -= dt * (9.81f * sinf(angle[i]) + 0.05f * rate[i]);
}

__global__ void drift(float* angle, const float* rate, float dt) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N) angle[i] += dt * rate[i];
}

int main() {
  static float host[N];
  for (unsigned i = 0; i < N; i++) host[i] = 3.0f * (float)i / (float)N;
  float *angle, *rate;
  cudaMalloc(&angle, sizeof host);
  cudaMalloc(&rate, sizeof host);
  cudaMemcpy(angle, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(rate, 0, sizeof host);
  for (int step = 0; step < 6000; step++) {
    kick<<<(N + 255) / 256, 256>>>(angle, rate, 0.001f);
    drift<<<(N + 255) / 256, 256>>>(angle, rate, 0.001f);
  }
  cudaError_t err = cudaMemcpy(host, angle, sizeof host, cudaMemcpyDeviceToHost);
  printf("final angle %.4f\n", host[N / 2]);
  cudaFree(angle);
  cudaFree(rate);
  return err != cudaSuccess;
}
