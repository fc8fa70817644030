// Each thread rolls a 32-sided die 128 times, tallies the faces in an array and keeps the top
// count. With any argument the tallies live in shared memory, one column a thread.
#include <stdio.h>
__global__ void roll(int* best, int rolls) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, s = i * 2654435761u;
  int tally[32] = {0}, top = 0;
  for (int r = 0; r < rolls; r++) {
    s = s * 1664525u + 1013904223u;
    tally[s >> 27]++;
  }
  for (int f : tally) top = max(top, f);
  best[i] = top;
}
__global__ void rollShared(int* best, int rolls) {
  __shared__ int tally[32][128];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t, s = i * 2654435761u;
  int top = 0;
  for (auto& f : tally) f[t] = 0;
  for (int r = 0; r < rolls; r++) {
    s = s * 1664525u + 1013904223u;
    tally[s >> 27][t]++;
  }
  for (auto& f : tally) top = max(top, f[t]);
  best[i] = top;
}
int main(int argc, char**) {
  const int n = 1 << 19;
  int *best, first = 0;
  cudaMalloc(&best, n * sizeof(int));
  if (argc > 1)
    rollShared<<<n / 128, 128>>>(best, 128);
  else
    roll<<<n / 128, 128>>>(best, 128);
  cudaMemcpy(&first, best, sizeof first, cudaMemcpyDeviceToHost);
  printf("top count %d\n", first);
  return 0;
}
