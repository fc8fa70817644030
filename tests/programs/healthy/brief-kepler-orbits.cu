// Solves Kepler's equation to full double precision for a million mean anomalies.
#include <math.h>
#include <stdio.h>
__global__ void kepler(double* anomaly, unsigned n, double e) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double m = 3.141592653589793 * i / n, x = m;
  for (int k = 0; k < 6; k++) {
    double s, c;
    sincos(x, &s, &c);
    x -= (x - e * s - m) / (1.0 - e * c);
  }
  anomaly[i] = x;
}
int main() {
  const unsigned n = 1 << 20;
  double *anomaly, mid = 0;
  cudaMalloc(&anomaly, n * sizeof(double));
  for (int r = 1; r <= 3; r++) kepler<<<n / 256, 256>>>(anomaly, n, 0.1 * r);
  cudaMemcpy(&mid, anomaly + n / 2, sizeof mid, cudaMemcpyDeviceToHost);
  printf("E = %.15f\n", mid);
  return 0;
}
