// Maps noisy 8-bit pixels through a 256-entry gamma table kept in constant memory.
// With any argument the table is read from global memory through the read-only cache.
#include <math.h>
#include <stdio.h>
__constant__ float curve[256];
__global__ void noise(unsigned char* px) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i * 2654435761u;
  px[i] = (unsigned char)((h ^ (h >> 15)) * 2246822519u >> 24);
}
__global__ void correct(const unsigned char* px, float* out, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = curve[px[i]];
}
__global__ void correctGlobal(const unsigned char* px, const float* table, float* out, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = __ldg(&table[px[i]]);
}
int main(int argc, char**) {
  const unsigned n = 1 << 22;
  unsigned char* px;
  float host[256], *table, *out, value = 0;
  for (int k = 0; k < 256; k++) host[k] = powf((float)k / 255.0f, 2.2f);
  cudaMalloc(&px, n);
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&table, sizeof host);
  if (argc > 1)
    cudaMemcpy(table, host, sizeof host, cudaMemcpyHostToDevice);
  else
    cudaMemcpyToSymbol(curve, host, sizeof host);
  noise<<<n / 256, 256>>>(px);
  for (int r = 0; r < 10; r++) {
    if (argc > 1)
      correctGlobal<<<n / 256, 256>>>(px, table, out, n);
    else
      correct<<<n / 256, 256>>>(px, out, n);
  }
  cudaMemcpy(&value, out + 5, sizeof value, cudaMemcpyDeviceToHost);
  printf("out[5] = %f\n", value);
  return 0;
}
