// A switch on the thread number gives each thread one of four jobs.
// With any argument the switch is on the warp number, so a warp does one job.
#include <stdio.h>

template <bool BY_WARP>
__global__ void jobs(float* a, int iters) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned op = BY_WARP ? i / 32 : i;
  float x = a[i];
  switch (op % 4) {
    case 0:
      for (int k = 0; k < iters; k++) x = __sinf(x) + 1.0f;
      break;
    case 1:
      for (int k = 0; k < iters; k++) x = __cosf(x) * 0.5f;
      break;
    case 2:
      for (int k = 0; k < iters; k++) x = __expf(-x);
      break;
    default:
      for (int k = 0; k < iters; k++) x = __logf(x + 2.0f);
      break;
  }
  a[i] = x;
}

int main(int argc, char**) {
  int n = 1 << 20;
  float* a;
  cudaMalloc(&a, n * sizeof(float));
  cudaMemset(a, 0, n * sizeof(float));
  for (int r = 0; r < 10; r++) {
    if (argc > 1)
      jobs<true><<<n / 256, 256>>>(a, 100);
    else
      jobs<false><<<n / 256, 256>>>(a, 100);
  }
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
