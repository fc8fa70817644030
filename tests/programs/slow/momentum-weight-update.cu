// Applies forty steps of gradient descent with momentum and weight decay to a parameter vector.
#include <stdio.h>
#include <stdlib.h>

__global__ void update(float* weight, float* velocity, const float* grad, float rate, unsigned n) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float w = weight[i];
    float v = 0.9f * velocity[i] + grad[i] + 1e-4f * w;
    velocity[i] = v;
    weight[i] = w - rate * v;
  }
}

int main() {
  const unsigned n = 6000000;
  const size_t bytes = n * sizeof(float);
  float* host = (float*)malloc(bytes);
  if (!host) return 1;
  float *weight, *velocity, *grad;
  cudaMalloc(&weight, bytes);
  cudaMalloc(&velocity, bytes);
  cudaMalloc(&grad, bytes);
  for (unsigned i = 0; i < n; i++) host[i] = (float)(i % 201) * 0.001f - 0.1f;
  cudaMemcpy(weight, host, bytes, cudaMemcpyHostToDevice);
  for (unsigned i = 0; i < n; i++) host[i] = (float)(i % 17) * 0.001f - 0.008f;
  cudaMemcpy(grad, host, bytes, cudaMemcpyHostToDevice);
  cudaMemset(velocity, 0, bytes);
  for (int step = 0; step < 40; step++) update<<<32, 512>>>(weight, velocity, grad, 0.01f, n);
  cudaError_t err = cudaMemcpy(host, weight, sizeof(float), cudaMemcpyDeviceToHost);
  printf("first weight %.6f\n", host[0]);
  cudaFree(weight);
  cudaFree(velocity);
  cudaFree(grad);
  free(host);
  return err != cudaSuccess;
}
