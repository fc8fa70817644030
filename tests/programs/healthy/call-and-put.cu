// Prices European call options with the Black-Scholes formula under several volatilities.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void price(const float* spot, const float* strike, const float* years, float* call,
                      float vol, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float rate = 0.03f;
  float s = spot[i], k = strike[i], t = years[i];
  float spread = vol * sqrtf(t);
  float d1 = (logf(s / k) + (rate + 0.5f * vol * vol) * t) / spread;
  call[i] = s * normcdff(d1) - k * expf(-rate * t) * normcdff(d1 - spread);
}

int main() {
  const size_t n = 8000000, bytes = n * sizeof(float);
  float* host = (float*)malloc(3 * bytes);
  for (size_t i = 0; i < n; i++) {
    host[i] = 80.0f + (float)(i % 41);
    host[n + i] = 90.0f + (float)(i % 23);
    host[2 * n + i] = 0.25f * (float)(1 + i % 8);
  }
  float *dIn, *dCall;
  cudaMalloc(&dIn, 3 * bytes);
  cudaMalloc(&dCall, bytes);
  cudaMemcpy(dIn, host, 3 * bytes, cudaMemcpyHostToDevice);
  for (int v = 0; v < 128; v++)
    price<<<(n + 255) / 256, 256>>>(dIn, dIn + n, dIn + 2 * n, dCall, 0.1f + 0.002f * (float)v, n);
  cudaMemcpy(host, dCall, bytes, cudaMemcpyDeviceToHost);
  printf("option 20 is worth %.4f\n", host[20]);
  cudaFree(dIn);
  cudaFree(dCall);
  free(host);
  return 0;
}
