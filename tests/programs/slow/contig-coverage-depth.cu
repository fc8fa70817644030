// Mean read depth of every contig in a draft genome assembly.
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned CONTIGS = 6000;

__global__ void meanDepth(const unsigned* depth, const unsigned* start, float* mean) {
  __shared__ unsigned partial[8];
  unsigned first = start[blockIdx.x], last = start[blockIdx.x + 1], sum = 0;
  for (unsigned i = first + threadIdx.x; i < last; i += blockDim.x) sum += min(depth[i], 200u);
  sum = __reduce_add_sync(0xffffffffu, sum);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < 8; w++) sum += partial[w];
    mean[blockIdx.x] = (float)sum / (float)(last - first);
  }
}

int main() {
  static unsigned offsets[CONTIGS + 1];
  for (unsigned c = 0; c < CONTIGS; c++)
    offsets[c + 1] = offsets[c] + (c % 1500 == 700 ? 2400000 : 1024 + 32 * (c * 37 % 64));
  const unsigned bases = offsets[CONTIGS];
  unsigned* host = (unsigned*)malloc(bases * sizeof(unsigned));
  if (!host) return 1;
  for (unsigned i = 0; i < bases; i++) host[i] = 20 + i % 23;
  unsigned *depth, *start;
  float* mean;
  cudaMalloc(&depth, bases * sizeof(unsigned));
  cudaMalloc(&start, sizeof offsets);
  cudaMalloc(&mean, CONTIGS * sizeof(float));
  cudaMemcpy(depth, host, bases * sizeof(unsigned), cudaMemcpyHostToDevice);
  cudaMemcpy(start, offsets, sizeof offsets, cudaMemcpyHostToDevice);
  meanDepth<<<CONTIGS, 256>>>(depth, start, mean);
  static float result[CONTIGS];
  cudaError_t err = cudaMemcpy(result, mean, sizeof result, cudaMemcpyDeviceToHost);
  printf("depth of contig 700: %.2f\n", result[700]);
  cudaFree(depth);
  cudaFree(start);
  cudaFree(mean);
  free(host);
  return err != cudaSuccess;
}
