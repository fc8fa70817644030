// Softmax over the rows of an attention score matrix at several temperatures, one warp a row.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t ROWS = 49152, COLS = 512, PER_LANE = COLS / 32;

__global__ void softmax(const float* __restrict__ scores, float* __restrict__ probs, float scale) {
  size_t first = ((size_t)blockIdx.x * 4 + threadIdx.x / 32) * COLS + threadIdx.x % 32;
  float v[PER_LANE], top = -INFINITY, sum = 0.0f;
  for (size_t k = 0; k < PER_LANE; k++) {
    v[k] = scale * scores[first + 32 * k];
    top = fmaxf(top, v[k]);
  }
  for (int step = 16; step > 0; step /= 2)
    top = fmaxf(top, __shfl_xor_sync(0xffffffffu, top, step));
  for (float& k : v) {
    k = __expf(k - top);
    sum += k;
  }
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(0xffffffffu, sum, step);
  float norm = 1.0f / sum;
  for (size_t k = 0; k < PER_LANE; k++) probs[first + 32 * k] = v[k] * norm;
}

int main() {
  const size_t n = ROWS * COLS;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = (float)(i % 97) * 0.1f;
  float *scores, *probs;
  cudaMalloc(&scores, n * sizeof(float));
  cudaMalloc(&probs, n * sizeof(float));
  cudaMemcpy(scores, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int t = 1; t <= 20; t++) softmax<<<ROWS / 4, 128>>>(scores, probs, 0.05f * (float)t);
  cudaError_t err = cudaMemcpy(host, probs, COLS * sizeof(float), cudaMemcpyDeviceToHost);
  printf("largest weight in row 0: %.6f\n", host[96]);
  cudaFree(scores);
  cudaFree(probs);
  free(host);
  return err != cudaSuccess;
}
