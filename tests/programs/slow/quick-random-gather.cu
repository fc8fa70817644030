// Draws a random sample from a table through an index array; the sample's order does not matter.
// With any argument the indices are sorted first (a counting sort on the host).
#include <stdio.h>
#include <stdlib.h>

__global__ void gather(float* table, int* idx, float* out, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  int j = idx[i];
  out[i] = table[j];
}

const int N = 1 << 20;
static int picks[N], seen[N];

int main(int argc, char**) {
  for (int& pick : picks) pick = rand() % N;
  if (argc > 1) {
    for (int pick : picks) seen[pick]++;
    for (int v = 0, k = 0; v < N; v++)
      for (int c = 0; c < seen[v]; c++) picks[k++] = v;
  }
  float *table, *out;
  int* idx;
  cudaMalloc(&table, N * sizeof(float));
  cudaMalloc(&out, N * sizeof(float));
  cudaMalloc(&idx, sizeof picks);
  cudaMemset(table, 0, N * sizeof(float));
  cudaMemcpy(idx, picks, sizeof picks, cudaMemcpyHostToDevice);
  for (int r = 0; r < 100; r++) gather<<<N / 256, 256>>>(table, idx, out, N);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
