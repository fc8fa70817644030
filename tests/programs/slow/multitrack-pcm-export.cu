// Fades 24 studio tracks in and packs them as interleaved 32-bit PCM frames.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t TRACKS = 24, FRAMES = 1 << 20, TOTAL = TRACKS * FRAMES;

__global__ void fadeIn(float* tracks, float step) {
  size_t f = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  tracks[blockIdx.y * FRAMES + f] *= fminf(1.0f, (float)f * step);
}

__global__ void packFrames(const float* tracks, int32_t* pcm) {
  size_t f = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  size_t track = blockIdx.y;
  float v = fminf(1.0f, fmaxf(-1.0f, tracks[track * FRAMES + f]));
  pcm[f * TRACKS + track] = __float2int_rn(v * 8388607.0f);
}

int main() {
  float* host = (float*)malloc(TOTAL * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < TOTAL; i++) host[i] = (float)(i & 255) / 128.0f - 1.0f;
  float* tracks;
  int32_t* pcm;
  cudaMalloc(&tracks, TOTAL * sizeof(float));
  cudaMalloc(&pcm, TOTAL * sizeof(int32_t));
  cudaMemcpy(tracks, host, TOTAL * sizeof(float), cudaMemcpyHostToDevice);
  dim3 grid(FRAMES / 512, TRACKS);
  fadeIn<<<grid, 512>>>(tracks, 1.0f / 48000.0f);
  packFrames<<<grid, 512>>>(tracks, pcm);
  int32_t last = 0;
  cudaError_t err = cudaMemcpy(&last, pcm + TOTAL - 1, sizeof last, cudaMemcpyDeviceToHost);
  printf("last sample %d\n", last);
  cudaFree(tracks);
  cudaFree(pcm);
  free(host);
  return err != cudaSuccess;
}
