// Computes the distance of every star in a catalogue from its measured parallax.
#include <stdio.h>
#include <stdlib.h>

struct Star {
  double ra, dec, parallax, radialVelocity;
  double pmRa, pmDec, magnitude, colour;
};

__global__ void distances(const Star* stars, double* parsecs, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    double p = stars[i].parallax;
    parsecs[i] = 1000.0 / p;
  }
}

int main() {
  const unsigned n = 3000000;
  Star* stars = (Star*)malloc(n * sizeof(Star));
  for (unsigned i = 0; i < n; i++)
    stars[i] = {0.0001 * i, 12.0, 0.5 + i % 200, 20.0, 1.5, -2.5, 9.0, 0.6};
  Star* dStars;
  double* dOut;
  cudaMalloc(&dStars, n * sizeof(Star));
  cudaMalloc(&dOut, n * sizeof(double));
  cudaMemcpy(dStars, stars, n * sizeof(Star), cudaMemcpyHostToDevice);
  distances<<<(n + 255) / 256, 256>>>(dStars, dOut, n);
  double* out = (double*)malloc(n * sizeof(double));
  cudaMemcpy(out, dOut, n * sizeof(double), cudaMemcpyDeviceToHost);
  printf("star 77 is %.2f parsecs away\n", out[77]);
  cudaFree(dStars);
  cudaFree(dOut);
  free(stars);
  free(out);
  return 0;
}
