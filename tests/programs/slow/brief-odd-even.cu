// Even elements go through one iteration and odd elements through another, a thread an element.
// With any argument each thread takes one even and one odd element, so no warp splits.
#include <stdio.h>
__device__ float evenWork(float x, int steps) {
  for (int k = 0; k < steps; k++) x = 3.2f * x * (1.0f - x);
  return x;
}
__device__ float oddWork(float x, int steps) {
  for (int k = 0; k < steps; k++) x = (x * x + 0.3f) * 0.5f - 0.1f * x;
  return x;
}
__global__ void iterate(float* a, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i % 2 == 0)
    a[i] = evenWork(a[i], steps);
  else
    a[i] = oddWork(a[i], steps);
}
__global__ void iteratePairs(float2* a, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float2 v = a[i];
  a[i] = make_float2(evenWork(v.x, steps), oddWork(v.y, steps));
}
int main(int argc, char**) {
  const int n = 1 << 22;
  float *a, two[2] = {0, 0};
  cudaMalloc(&a, n * sizeof(float));
  cudaMemset(a, 0x3e, n * sizeof(float));
  for (int r = 0; r < 3; r++) {
    if (argc > 1)
      iteratePairs<<<n / 512, 256>>>((float2*)a, 200);
    else
      iterate<<<n / 256, 256>>>(a, 200);
  }
  cudaMemcpy(two, a, sizeof two, cudaMemcpyDeviceToHost);
  printf("%f %f\n", two[0], two[1]);
  return 0;
}
