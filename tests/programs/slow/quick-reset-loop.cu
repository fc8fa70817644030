// Runs three small jobs and cleans up after each with cudaDeviceReset.
// With any argument the context is kept and only the buffer is freed.
#include <stdio.h>

__global__ void ramp(float* a, float slope) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = slope * (float)i;
}

int main(int argc, char**) {
  int n = 1 << 20;
  for (int job = 1; job <= 3; job++) {
    float *a, last = 0;
    cudaMalloc(&a, n * sizeof(float));
    ramp<<<n / 256, 256>>>(a, (float)job);
    cudaMemcpy(&last, a + n - 1, sizeof last, cudaMemcpyDeviceToHost);
    printf("job %d: %f\n", job, last);
    cudaFree(a);
    if (argc == 1) cudaDeviceReset();
  }
  return 0;
}
