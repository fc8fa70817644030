// Inclusive scan of each run of 256 ints, with warp shuffles and a shared array of warp totals.
#include <stdio.h>
__global__ void scan(const int* in, int* out) {
  __shared__ int totals[8];
  unsigned i = blockIdx.x * 256 + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int v = in[i];
  for (unsigned d = 1; d < 32; d *= 2) {
    int up = __shfl_up_sync(0xffffffffu, v, d);
    if (lane >= d) v += up;
  }
  if (lane == 31) totals[warp] = v;
  __syncthreads();
  for (unsigned w = 0; w < 7; w++)
    if (w < warp) v += totals[w];
  out[i] = v;
}
int main() {
  const int n = 1 << 21;
  int *in, *out, last = 0;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemset(in, 0xff, n * sizeof(int));
  for (int r = 0; r < 3; r++) scan<<<n / 256, 256>>>(in, out);
  cudaMemcpy(&last, out + 255, sizeof last, cudaMemcpyDeviceToHost);
  printf("out[255] = %d\n", last);
  return 0;
}
