// Trains a 28-tap LMS linear predictor on each of many telephone lines and reports the residual.
#include <stdio.h>
#include <stdlib.h>

constexpr int TAPS = 28;
constexpr size_t LINES = 270336, SAMPLES = 128;

__global__ void __launch_bounds__(1024, 2) predict(const float* signal, float* residual, float mu) {
  size_t line = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  float weight[TAPS] = {0}, past[TAPS] = {0}, power = 0.0f;
  for (size_t t = 0; t < SAMPLES; t++) {
    float x = signal[t * LINES + line], guess = 0.0f;
#pragma unroll
    for (int k = 0; k < TAPS; k++) guess += weight[k] * past[k];
    float miss = x - guess;
#pragma unroll
    for (int k = 0; k < TAPS; k++) weight[k] += mu * miss * past[k];
#pragma unroll
    for (int k = TAPS - 1; k > 0; k--) past[k] = past[k - 1];
    past[0] = x;
    power += miss * miss;
  }
  residual[line] = power;
}

int main() {
  const size_t n = LINES * SAMPLES;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = (float)(i % 101) * 0.01f - 0.5f;
  float *signal, *residual;
  cudaMalloc(&signal, n * sizeof(float));
  cudaMalloc(&residual, LINES * sizeof(float));
  cudaMemcpy(signal, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int trial = 1; trial <= 5; trial++)
    predict<<<LINES / 1024, 1024>>>(signal, residual, 0.01f * (float)trial);
  cudaError_t err = cudaMemcpy(host, residual, LINES * sizeof(float), cudaMemcpyDeviceToHost);
  printf("residual power %.4f\n", host[17]);
  cudaFree(signal);
  cudaFree(residual);
  free(host);
  return err != cudaSuccess;
}
