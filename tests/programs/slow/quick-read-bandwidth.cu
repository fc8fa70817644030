// Measures read bandwidth by summing an array into a variable that nobody reads.
// With any argument each thread stores its sum, so the loads really happen.
#include <stdio.h>

__global__ void readAll(float* a, int n) {
  float sum = 0;
  for (int i = (int)(blockIdx.x * blockDim.x + threadIdx.x); i < n;
       i += (int)(gridDim.x * blockDim.x))
    sum += a[i];
  (void)sum;
}

__global__ void readAndKeep(float* a, int n, float* out) {
  float sum = 0;
  for (int i = (int)(blockIdx.x * blockDim.x + threadIdx.x); i < n;
       i += (int)(gridDim.x * blockDim.x))
    sum += a[i];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main(int argc, char**) {
  int n = 1 << 24;
  float *a, *out;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&out, sizeof(float) * 2048 * 256);
  cudaMemset(a, 0, n * sizeof(float));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  for (int r = 0; r < 10; r++) {
    if (argc > 1)
      readAndKeep<<<2048, 256>>>(a, n, out);
    else
      readAll<<<2048, 256>>>(a, n);
  }
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);
  printf("%f ms\n", ms);
  return 0;
}
