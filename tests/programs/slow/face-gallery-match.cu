// Scores a probe face embedding against every enrolled embedding and prints the best match.
#include <stdio.h>
#include <stdlib.h>

constexpr size_t PEOPLE = 8000, DIM = 256;

__global__ void score(const float* gallery, const float* probe, float* scores) {
  size_t person = (size_t)blockIdx.x * 8 + threadIdx.x / 32;
  unsigned lane = threadIdx.x % 32;
  float dot = 0.0f;
  for (size_t d = lane; d < DIM; d += 32) dot += gallery[person * DIM + d] * probe[d];
  for (int step = 16; step > 0; step /= 2) dot += __shfl_down_sync(0xffffffffu, dot, step);
  if (lane == 0) scores[person] = dot;
}

int main() {
  static float enrolled[PEOPLE][DIM], result[PEOPLE];
  unsigned seed = 9;
  for (auto& person : enrolled)
    for (float& feature : person) {
      seed = seed * 1664525u + 1013904223u;
      feature = (float)(seed >> 20) / 2048.0f - 1.0f;
    }
  float *gallery, *probe, *scores;
  cudaMalloc(&gallery, sizeof enrolled);
  cudaMalloc(&probe, DIM * sizeof(float));
  cudaMalloc(&scores, sizeof result);
  for (size_t p = 0; p < PEOPLE; p++)
    cudaMemcpy(gallery + p * DIM, enrolled[p], DIM * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(probe, enrolled[1234], DIM * sizeof(float), cudaMemcpyHostToDevice);
  score<<<PEOPLE / 8, 256>>>(gallery, probe, scores);
  cudaError_t err = cudaMemcpy(result, scores, sizeof result, cudaMemcpyDeviceToHost);
  size_t best = 0;
  for (size_t p = 1; p < PEOPLE; p++)
    if (result[p] > result[best]) best = p;
  printf("best match %zu\n", best);
  cudaFree(gallery);
  cudaFree(probe);
  cudaFree(scores);
  return err != cudaSuccess;
}
