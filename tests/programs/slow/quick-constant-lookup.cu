// Every thread reads different entries of a table in constant memory.
// With any argument the table is read from global memory, where the reads coalesce.
#include <stdio.h>

__constant__ float lut[256];

__global__ void fromConstant(float* out) {
  float sum = 0;
  for (unsigned k = 0; k < 16; k++) sum += lut[(threadIdx.x + k) % 256];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void fromGlobal(float* out, const float* __restrict__ table) {
  float sum = 0;
  for (unsigned k = 0; k < 16; k++) sum += table[(threadIdx.x + k) % 256];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main(int argc, char**) {
  int n = 1 << 20;
  float h[256], *out, *table;
  for (int i = 0; i < 256; i++) h[i] = (float)i;
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&table, sizeof h);
  cudaMemcpyToSymbol(lut, h, sizeof h);
  cudaMemcpy(table, h, sizeof h, cudaMemcpyHostToDevice);
  if (argc > 1)
    fromGlobal<<<n / 256, 256>>>(out, table);
  else
    fromConstant<<<n / 256, 256>>>(out);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  return 0;
}
