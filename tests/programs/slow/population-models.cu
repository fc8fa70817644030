// Runs every habitat's population forward under whichever of four growth models it follows.
#include <stdio.h>
#include <stdlib.h>

__global__ void grow(const int* model, float* population, unsigned n, int years) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float p = population[i];
  switch (model[i]) {
    case 0:  // logistic
      for (int y = 0; y < years; y++) p += 0.3f * p * (1.0f - p) - 0.01f * p * p * p;
      break;
    case 1:  // Ricker
      for (int y = 0; y < years; y++) p *= __expf(0.8f * (1.0f - p));
      break;
    case 2:  // Beverton-Holt
      for (int y = 0; y < years; y++) p = __fdividef(1.5f * p, 1.0f + 0.5f * p);
      break;
    default:  // Gompertz
      for (int y = 0; y < years; y++) p -= 0.2f * p * __logf(p);
  }
  population[i] = p;
}

int main() {
  const unsigned n = 1u << 21;
  int* model = (int*)malloc(n * sizeof(int));
  float* population = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) {
    model[i] = rand() % 4;
    population[i] = 0.05f + (float)(i % 90) * 0.01f;
  }
  int* dModel;
  float* dPop;
  cudaMalloc(&dModel, n * sizeof(int));
  cudaMalloc(&dPop, n * sizeof(float));
  cudaMemcpy(dModel, model, n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(dPop, population, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int era = 0; era < 5; era++) grow<<<n / 256, 256>>>(dModel, dPop, n, 500);
  cudaMemcpy(population, dPop, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("habitat 5 settles at %f\n", population[5]);
  cudaFree(dModel);
  cudaFree(dPop);
  free(model);
  free(population);
  return 0;
}
