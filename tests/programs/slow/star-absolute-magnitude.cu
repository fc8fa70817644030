// Absolute magnitudes of catalogue stars under a range of parallax zero-point corrections.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct Star {
  float ra, dec, parallax, pmRa, pmDec, radialVelocity, magG, magBp, magRp;
};

__global__ void absoluteMagnitude(const Star* stars, float* out, float zeroPoint, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = stars[i].magG + 5.0f * log10f(stars[i].parallax - zeroPoint) - 10.0f;
}

int main() {
  const unsigned n = 5000000, trials = 16;
  Star* host = (Star*)calloc(n, sizeof(Star));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) {
    host[i].parallax = 0.5f + (float)(i % 977) * 0.01f;
    host[i].magG = 8.0f + (float)(i % 113) * 0.1f;
  }
  Star* stars;
  float* out;
  cudaMalloc(&stars, n * sizeof(Star));
  cudaMalloc(&out, sizeof(float) * n * trials);
  cudaMemcpy(stars, host, n * sizeof(Star), cudaMemcpyHostToDevice);
  for (unsigned t = 0; t < trials; t++)
    absoluteMagnitude<<<(n + 255) / 256, 256>>>(stars, out + (size_t)t * n, -0.002f * (float)t, n);
  float sample = 0.0f;
  cudaError_t err =
      cudaMemcpy(&sample, out + (size_t)7 * n + 4242, sizeof sample, cudaMemcpyDeviceToHost);
  printf("absolute magnitude %.4f\n", sample);
  cudaFree(stars);
  cudaFree(out);
  free(host);
  return err != cudaSuccess;
}
