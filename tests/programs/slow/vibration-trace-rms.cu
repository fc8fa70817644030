// Root-mean-square level of each accelerometer trace in a batch of recordings.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void traceRms(const float* samples, float* rms, size_t traces, size_t length) {
  size_t t = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= traces) return;
  float energy = 0.0f;
  for (size_t s = 0; s < length; s++) {
    float v = samples[t * length + s];
    energy += v * v;
  }
  rms[t] = sqrtf(energy / (float)length);
}

int main() {
  const size_t traces = 160000, length = 256, n = traces * length;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = (float)(i & 1023) * 0.002f - 1.0f;
  float *samples, *rms;
  cudaMalloc(&samples, n * sizeof(float));
  cudaMalloc(&rms, traces * sizeof(float));
  cudaMemcpy(samples, host, n * sizeof(float), cudaMemcpyHostToDevice);
  traceRms<<<(traces + 255) / 256, 256>>>(samples, rms, traces, length);
  cudaError_t err = cudaMemcpy(host, rms, traces * sizeof(float), cudaMemcpyDeviceToHost);
  float loudest = 0.0f;
  for (size_t t = 0; t < traces; t++) loudest = fmaxf(loudest, host[t]);
  printf("loudest trace rms %.4f\n", loudest);
  cudaFree(samples);
  cudaFree(rms);
  free(host);
  return err != cudaSuccess;
}
