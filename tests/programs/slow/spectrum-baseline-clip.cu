// Estimates the baseline of concatenated mass spectra by iterative peak clipping.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void clipPeaks(const float* in, float* out, unsigned reach, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float v = in[i];
  if (i >= reach && i + reach < n) v = fminf(v, 0.5f * (in[i - reach] + in[i + reach]));
  out[i] = v;
}

static void clipTwice(float* spectra, unsigned reach, unsigned n) {
  float* scratch;
  if (cudaMalloc(&scratch, n * sizeof(float)) != cudaSuccess) exit(1);
  clipPeaks<<<(n + 255) / 256, 256>>>(spectra, scratch, reach, n);
  clipPeaks<<<(n + 255) / 256, 256>>>(scratch, spectra, reach, n);
  cudaFree(scratch);
}

int main() {
  const unsigned n = 6000000;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) host[i] = 10.0f + (i % 700 < 9 ? 400.0f : (float)(i % 5));
  float* spectra;
  cudaMalloc(&spectra, n * sizeof(float));
  cudaMemcpy(spectra, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (unsigned reach = 150; reach > 0; reach--) clipTwice(spectra, reach, n);
  cudaError_t err = cudaMemcpy(host, spectra, 4096 * sizeof(float), cudaMemcpyDeviceToHost);
  printf("baseline under a peak %.3f\n", host[1404]);
  cudaFree(spectra);
  free(host);
  return err != cudaSuccess;
}
