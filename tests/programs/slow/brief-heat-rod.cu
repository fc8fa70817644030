// Runs 100 steps of 1D heat flow and waits for the device after every step.
// With any argument the steps are queued and the host waits once at the end.
#include <stdio.h>
__global__ void step(const float* u, float* next, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1) next[i] = u[i] + 0.25f * (u[i - 1] - 2.0f * u[i] + u[i + 1]);
}
int main(int argc, char**) {
  const unsigned n = 1 << 21;
  const size_t bytes = n * sizeof(float);
  float *u, *next, value = 0;
  cudaMalloc(&u, bytes);
  cudaMalloc(&next, bytes);
  cudaMemset(u, 0x3f, bytes);
  cudaMemset(next, 0, bytes);
  for (int t = 0; t < 100; t++) {
    step<<<n / 256, 256>>>(u, next, n);
    if (argc == 1) cudaDeviceSynchronize();
    float* old = u;
    u = next;
    next = old;
  }
  cudaMemcpy(&value, u + 10, sizeof value, cudaMemcpyDeviceToHost);
  printf("u[10] = %f\n", value);
  return 0;
}
