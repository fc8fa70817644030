// Evaluates a Bezier curve at many parameter values with de Casteljau's algorithm.
#include <stdio.h>
#include <stdlib.h>

#define MAX_POINTS 64

__global__ void deCasteljau(const float* control, int count, float* curve, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float t = (float)i / (float)(n - 1);
  float work[MAX_POINTS];
  for (int k = 0; k < count; k++) work[k] = control[k];
  for (int level = count - 1; level > 0; level--)
    for (int k = 0; k < level; k++) work[k] += t * (work[k + 1] - work[k]);
  curve[i] = work[0];
}

int main() {
  const unsigned n = 4000000;
  const int count = 24;
  float control[count];
  for (int k = 0; k < count; k++) control[k] = (float)(k * k % 11);
  float *dControl, *dCurve;
  cudaMalloc(&dControl, sizeof(control));
  cudaMalloc(&dCurve, n * sizeof(float));
  cudaMemcpy(dControl, control, sizeof(control), cudaMemcpyHostToDevice);
  deCasteljau<<<(n + 127) / 128, 128>>>(dControl, count, dCurve, n);
  float* curve = (float*)malloc(n * sizeof(float));
  cudaMemcpy(curve, dCurve, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("midpoint %f\n", curve[n / 2]);
  cudaFree(dControl);
  cudaFree(dCurve);
  free(curve);
  return 0;
}
