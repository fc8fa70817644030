// Projects fish stocks 300 seasons ahead, each under the recruitment model fitted to it.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum Model { LOGISTIC, RICKER, BEVERTON_HOLT, GOMPERTZ, CUSHING };

__global__ void project(const int* model, float* biomass, float r, int seasons, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float b = biomass[i];
  switch (model[i]) {
    case LOGISTIC:
      for (int s = 0; s < seasons; s++) b += r * b * (1.0f - b) - 0.1f * b / (0.5f + b);
      break;
    case RICKER:
      for (int s = 0; s < seasons; s++) b = 0.9f * b * expf(r * (1.0f - b));
      break;
    case BEVERTON_HOLT:
      for (int s = 0; s < seasons; s++) b = 0.9f * (1.0f + r) * b / (1.0f + r * b);
      break;
    case GOMPERTZ:
      for (int s = 0; s < seasons; s++) b = 0.9f * b - r * b * logf(b);
      break;
    default:
      for (int s = 0; s < seasons; s++) b = 0.4f * b + r * sqrtf(b);
  }
  biomass[i] = b;
}

int main() {
  const unsigned n = 2000000;
  int* hostModel = (int*)malloc(n * sizeof(int));
  float* hostBiomass = (float*)malloc(n * sizeof(float));
  if (!hostModel || !hostBiomass) exit(1);
  uint32_t seed = 3;
  for (unsigned i = 0; i < n; i++) {
    seed = seed * 1664525u + 1013904223u;
    hostModel[i] = (int)((seed >> 16) % (CUSHING + 1));
    hostBiomass[i] = 0.2f + (float)(i % 64) * 0.01f;
  }
  int* model;
  float* biomass;
  cudaMalloc(&model, n * sizeof(int));
  cudaMalloc(&biomass, n * sizeof(float));
  cudaMemcpy(model, hostModel, n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(biomass, hostBiomass, n * sizeof(float), cudaMemcpyHostToDevice);
  project<<<(n + 255) / 256, 256>>>(model, biomass, 0.5f, 300, n);
  cudaError_t err = cudaMemcpy(hostBiomass, biomass, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("final biomass %.4f\n", hostBiomass[n / 2]);
  cudaFree(model);
  cudaFree(biomass);
  free(hostModel);
  free(hostBiomass);
  return err != cudaSuccess;
}
