// Smooths a signal 100 times, allocating and freeing the scratch buffer in every pass.
// With any argument the scratch buffer is allocated once.
#include <stdio.h>
__global__ void smooth(const float* in, float* out, int n) {
  int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) out[i] = 0.5f * in[i] + 0.25f * (in[max(i - 1, 0)] + in[min(i + 1, n - 1)]);
}
int main(int argc, char**) {
  const int n = 1 << 22;
  const size_t bytes = n * sizeof(float);
  float *signal, *scratch = nullptr, first = 0;
  cudaMalloc(&signal, bytes);
  cudaMemset(signal, 0x3f, bytes);
  if (argc > 1) cudaMalloc(&scratch, bytes);
  for (int pass = 0; pass < 100; pass++) {
    if (argc == 1) cudaMalloc(&scratch, bytes);
    smooth<<<n / 256, 256>>>(signal, scratch, n);
    smooth<<<n / 256, 256>>>(scratch, signal, n);
    if (argc == 1) cudaFree(scratch);
  }
  cudaMemcpy(&first, signal, sizeof first, cudaMemcpyDeviceToHost);
  if (argc > 1) cudaFree(scratch);
  printf("signal[0] = %f\n", first);
  return 0;
}
