// Converts thermocouple readings to temperatures with a 48-term Chebyshev calibration curve.
#include <stdio.h>
#include <stdlib.h>

constexpr int TERMS = 48;
__constant__ float coefficient[TERMS];

__device__ float clenshaw(float x) {
  float b1 = 0.0f, b2 = 0.0f;
#pragma unroll
  for (int k = TERMS - 1; k > 0; k--) {
    float b0 = 2.0f * x * b1 - b2 + coefficient[k];
    b2 = b1;
    b1 = b0;
  }
  return x * b1 - b2 + coefficient[0];
}

__global__ void calibrate(const float4* __restrict__ volts, float4* __restrict__ kelvin,
                          float drift, unsigned quads) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= quads) return;
  float4 v = volts[i];
  kelvin[i] = make_float4(clenshaw(v.x - drift), clenshaw(v.y - drift), clenshaw(v.z - drift),
                          clenshaw(v.w - drift));
}

int main() {
  const unsigned n = 16000000, quads = n / 4;
  float curve[TERMS];
  for (int k = 0; k < TERMS; k++) curve[k] = 600.0f / (float)(1 + k * k * k);
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (unsigned i = 0; i < n; i++) host[i] = (float)(i % 1801) * 0.001f - 0.9f;
  float4 *volts, *kelvin;
  cudaMalloc(&volts, n * sizeof(float));
  cudaMalloc(&kelvin, n * sizeof(float));
  cudaMemcpyToSymbol(coefficient, curve, sizeof curve);
  cudaMemcpy(volts, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int trial = 0; trial < 30; trial++)
    calibrate<<<(quads + 255) / 256, 256>>>(volts, kelvin, 1e-3f * (float)trial, quads);
  cudaError_t err = cudaMemcpy(host, kelvin, sizeof(float4), cudaMemcpyDeviceToHost);
  printf("temperature %.2f K\n", host[0]);
  cudaFree(volts);
  cudaFree(kelvin);
  free(host);
  return err != cudaSuccess;
}
