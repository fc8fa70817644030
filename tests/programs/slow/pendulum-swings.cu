// Steps an ensemble of damped pendulums forward in single precision.
#include <stdio.h>
#include <stdlib.h>

__global__ void swing(float* angle, unsigned n, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float theta = angle[i], omega = 0.0f;
  for (int s = 0; s < steps; s++) {
    // small-angle series for the sine
    float t2 = theta * theta;
    float sine = (float)(theta * (1.0 - t2 * (0.1666667 - t2 * 0.0083333)));
    omega = (float)(0.9995 * omega - 0.00981 * sine);
    theta = (float)(theta + 0.001 * omega);
  }
  angle[i] = theta;
}

int main() {
  const unsigned n = 1000000;
  float* angle = (float*)malloc(n * sizeof(float));
  for (unsigned i = 0; i < n; i++) angle[i] = 0.6f * (float)(i + 1) / (float)n;
  float* dAngle;
  cudaMalloc(&dAngle, n * sizeof(float));
  cudaMemcpy(dAngle, angle, n * sizeof(float), cudaMemcpyHostToDevice);
  swing<<<(n + 255) / 256, 256>>>(dAngle, n, 3000);
  cudaMemcpy(angle, dAngle, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("last pendulum ends at %f rad\n", angle[n - 1]);
  cudaFree(dAngle);
  free(angle);
  return 0;
}
