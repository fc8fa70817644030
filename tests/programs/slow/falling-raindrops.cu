// Drops rain through the air with Euler steps: one kernel for velocity, one for height.
#include <stdio.h>
#include <stdlib.h>

__global__ void accelerate(float* v, const float* drag, float dt, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] += dt * (9.81f - drag[i] * v[i] * v[i]);
}

__global__ void fall(float* height, const float* v, float dt, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) height[i] -= dt * v[i];
}

int main() {
  const unsigned n = 40000, blocks = (n + 255) / 256;
  static float height[n], drag[n];
  for (unsigned i = 0; i < n; i++) {
    height[i] = 1000.0f;
    drag[i] = 0.1f + 0.001f * (float)(i % 300);
  }
  float *dHeight, *dV, *dDrag;
  cudaMalloc(&dHeight, sizeof(height));
  cudaMalloc(&dV, sizeof(height));
  cudaMalloc(&dDrag, sizeof(drag));
  cudaMemcpy(dHeight, height, sizeof(height), cudaMemcpyHostToDevice);
  cudaMemcpy(dDrag, drag, sizeof(drag), cudaMemcpyHostToDevice);
  cudaMemset(dV, 0, sizeof(height));
  for (int step = 0; step < 6000; step++) {
    accelerate<<<blocks, 256>>>(dV, dDrag, 0.005f, n);
    fall<<<blocks, 256>>>(dHeight, dV, 0.005f, n);
  }
  cudaMemcpy(height, dHeight, sizeof(height), cudaMemcpyDeviceToHost);
  printf("first drop is at %.1f m\n", height[0]);
  cudaFree(dHeight);
  cudaFree(dV);
  cudaFree(dDrag);
  return 0;
}
