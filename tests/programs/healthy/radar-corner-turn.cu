// Corner turn of a radar data block: transposes pulses by range bins through a shared tile.
#include <stdio.h>
#include <stdlib.h>

constexpr size_t PULSES = 4096, BINS = 6144;

__global__ void cornerTurn(const float* __restrict__ in, float* __restrict__ out) {
  __shared__ float tile[32][33];
  size_t bin0 = (size_t)blockIdx.x * 32, pulse0 = (size_t)blockIdx.y * 32;
  for (unsigned k = 0; k < 32; k += 8)
    tile[threadIdx.y + k][threadIdx.x] = in[(pulse0 + threadIdx.y + k) * BINS + bin0 + threadIdx.x];
  __syncthreads();
  for (unsigned k = 0; k < 32; k += 8)
    out[(bin0 + threadIdx.y + k) * PULSES + pulse0 + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y + k];
}

int main() {
  const size_t n = PULSES * BINS;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = (float)(i % 4099);
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemcpy(in, host, n * sizeof(float), cudaMemcpyHostToDevice);
  dim3 grid(BINS / 32, PULSES / 32), block(32, 8);
  cornerTurn<<<grid, block>>>(in, out);  // warm-up
  cudaEvent_t begin, end;
  cudaEventCreate(&begin);
  cudaEventCreate(&end);
  cudaEventRecord(begin);
  for (int rep = 0; rep < 50; rep++) cornerTurn<<<grid, block>>>(in, out);
  cudaEventRecord(end);
  cudaError_t err = cudaEventSynchronize(end);
  float ms = 0.0f;
  cudaEventElapsedTime(&ms, begin, end);
  printf("%.3f ms a corner turn\n", ms / 50.0f);
  cudaEventDestroy(begin);
  cudaEventDestroy(end);
  cudaFree(in);
  cudaFree(out);
  free(host);
  return err != cudaSuccess;
}
