// Steps the float speed of falling drops 50 times, with constants written as 0.01 and 9.81.
// With any argument the constants carry the f suffix.
#include <stdio.h>
__global__ void fall(float* speed, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float v = speed[i];
  for (int s = 0; s < 50; s++) v = (float)(v + 0.01 * (9.81 - 0.2 * v * v));
  speed[i] = v;
}
__global__ void fallFloat(float* speed, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float v = speed[i];
  for (int s = 0; s < 50; s++) v = v + 0.01f * (9.81f - 0.2f * v * v);
  speed[i] = v;
}
int main(int argc, char**) {
  const unsigned n = 1 << 21;
  float *speed, first = 0;
  cudaMalloc(&speed, n * sizeof(float));
  cudaMemset(speed, 0, n * sizeof(float));
  for (int r = 0; r < 10; r++) {
    if (argc > 1)
      fallFloat<<<n / 256, 256>>>(speed, n);
    else
      fall<<<n / 256, 256>>>(speed, n);
  }
  cudaMemcpy(&first, speed, sizeof first, cudaMemcpyDeviceToHost);
  printf("speed %f\n", first);
  return 0;
}
