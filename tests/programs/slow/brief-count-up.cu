// Steps 262144 counters modulo 1009, 2000 times over, with one launch for each pass.
// With any argument the passes run inside one launch.
#include <stdio.h>
__global__ void bump(int* a, unsigned n, int passes) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int v = a[i];
  for (int p = 0; p < passes; p++) v = (v + 1) % 1009;
  a[i] = v;
}
int main(int argc, char**) {
  const unsigned n = 1 << 18;
  int *a, first = 0;
  cudaMalloc(&a, n * sizeof(int));
  cudaMemset(a, 0, n * sizeof(int));
  if (argc > 1)
    bump<<<n / 512, 512>>>(a, n, 2000);
  else
    for (int p = 0; p < 2000; p++) bump<<<n / 512, 512>>>(a, n, 1);
  cudaMemcpy(&first, a, sizeof first, cudaMemcpyDeviceToHost);
  printf("a[0] = %d\n", first);
  return 0;
}
