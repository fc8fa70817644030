// Each thread adds up 256 doubles from shared memory, stored at every second slot (2-way conflict).
// With any argument the doubles are stored in consecutive slots.
#include <stdio.h>

template <int STRIDE>
__global__ void sumShared(double* out) {
  __shared__ double s[512 * STRIDE];
  int t = (int)threadIdx.x;
  for (int k = t; k < 512 * STRIDE; k += 256) s[k] = k % STRIDE ? 0 : k / STRIDE;
  __syncthreads();
  double sum = 0;
  for (int k = 0; k < 256; k++) {
    int slot = (t + k) * STRIDE;
    sum += s[slot];
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main(int argc, char**) {
  int n = 1 << 20;
  double *out, first = 0;
  cudaMalloc(&out, n * sizeof(double));
  if (argc > 1)
    sumShared<1><<<n / 256, 256>>>(out);
  else
    sumShared<2><<<n / 256, 256>>>(out);
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("out[0] = %f\n", first);
  return 0;
}
