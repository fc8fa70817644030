// Each thread fills a private table of 64 multiples and adds up eight picked at run time.
// With any argument the wanted entries are computed directly and there is no table.
#include <stdio.h>

__global__ void withTable(float* a, int* pick) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float table[64], x = a[i], sum = 0;
  for (int k = 0; k < 64; k++) table[k] = x * (float)k;
  for (int k = 0; k < 8; k++) sum += table[(pick[i] + 7 * k) & 63];
  a[i] = sum;
}

__global__ void direct(float* a, int* pick) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i], sum = 0;
  for (int k = 0; k < 8; k++) sum += x * (float)((pick[i] + 7 * k) & 63);
  a[i] = sum;
}

int main(int argc, char**) {
  int n = 1 << 20, *pick;
  float* a;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&pick, n * sizeof(int));
  cudaMemset(a, 0, n * sizeof(float));
  cudaMemset(pick, 0, n * sizeof(int));
  if (argc > 1)
    direct<<<n / 256, 256>>>(a, pick);
  else
    withTable<<<n / 256, 256>>>(a, pick);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
