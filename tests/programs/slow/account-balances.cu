// Adds up the transactions of every account, one block per account; a few accounts are very busy.
#include <stdio.h>
#include <stdlib.h>

__global__ void balances(const int* cents, const unsigned* start, int* balance) {
  __shared__ int warpSum[8];
  int sum = 0;
  unsigned end = start[blockIdx.x + 1];
  for (unsigned i = start[blockIdx.x] + threadIdx.x; i < end; i += blockDim.x) sum += cents[i];
  for (unsigned d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffffffffu, sum, d);
  if (threadIdx.x % 32 == 0) warpSum[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < 8; w++) sum += warpSum[w];
    balance[blockIdx.x] = sum;
  }
}

int main() {
  const unsigned accounts = 4000;
  static unsigned start[accounts + 1];
  for (unsigned a = 0; a < accounts; a++)
    start[a + 1] = start[a] + (a % 1000 == 300 ? 3000000 : 2048 + a % 8 * 256);
  const unsigned n = start[accounts];
  int* cents = (int*)malloc(n * sizeof(int));
  for (unsigned i = 0; i < n; i++) cents[i] = (int)(i % 201) - 99;
  int *dCents, *dBalance;
  unsigned* dStart;
  cudaMalloc(&dCents, n * sizeof(int));
  cudaMalloc(&dStart, sizeof(start));
  cudaMalloc(&dBalance, accounts * sizeof(int));
  cudaMemcpy(dCents, cents, n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(dStart, start, sizeof(start), cudaMemcpyHostToDevice);
  for (int run = 0; run < 3; run++) balances<<<accounts, 256>>>(dCents, dStart, dBalance);
  static int balance[accounts];
  cudaMemcpy(balance, dBalance, sizeof(balance), cudaMemcpyDeviceToHost);
  printf("account 300 holds %d cents\n", balance[300]);
  cudaFree(dCents);
  cudaFree(dStart);
  cudaFree(dBalance);
  free(cents);
  return 0;
}
