// Computes transpose(A) * B with 128x128 block tiles and an 8x8 register tile per thread.
#include <stdio.h>
#include <stdlib.h>

#define BK 16

__global__ void __launch_bounds__(256, 2)
    gemm(const float4* A, const float4* B, float4* C, unsigned n) {
  __shared__ float4 As[BK][32], Bs[BK][32];
  const unsigned t = threadIdx.x, tx = t % 16, ty = t / 16, pitch = n / 4;
  float acc[8][8] = {};
  for (unsigned k0 = 0; k0 < n; k0 += BK) {
#pragma unroll
    for (unsigned r = 0; r < BK; r += 8) {
      As[r + t / 32][t % 32] = A[(k0 + r + t / 32) * pitch + blockIdx.y * 32 + t % 32];
      Bs[r + t / 32][t % 32] = B[(k0 + r + t / 32) * pitch + blockIdx.x * 32 + t % 32];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < BK; k++) {
      float4 a0 = As[k][ty], a1 = As[k][ty + 16], b0 = Bs[k][tx], b1 = Bs[k][tx + 16];
      float a[8] = {a0.x, a0.y, a0.z, a0.w, a1.x, a1.y, a1.z, a1.w};
      float b[8] = {b0.x, b0.y, b0.z, b0.w, b1.x, b1.y, b1.z, b1.w};
#pragma unroll
      for (int e = 0; e < 64; e++) acc[e / 8][e % 8] += a[e / 8] * b[e % 8];
    }
    __syncthreads();
  }
#pragma unroll
  for (unsigned i = 0; i < 8; i++) {
    unsigned at = (blockIdx.y * 128 + i / 4 * 64 + ty * 4 + i % 4) * pitch + blockIdx.x * 32 + tx;
    C[at] = make_float4(acc[i][0], acc[i][1], acc[i][2], acc[i][3]);
    C[at + 16] = make_float4(acc[i][4], acc[i][5], acc[i][6], acc[i][7]);
  }
}

int main() {
  const size_t n = 4096, bytes = n * n * sizeof(float);
  float* m = (float*)malloc(bytes);
  float4 *dA, *dB, *dC;
  cudaMalloc(&dA, bytes);
  cudaMalloc(&dB, bytes);
  cudaMalloc(&dC, bytes);
  for (size_t i = 0; i < n * n; i++) m[i] = (float)(i % 17) * 0.125f;
  cudaMemcpy(dA, m, bytes, cudaMemcpyHostToDevice);
  for (size_t i = 0; i < n * n; i++) m[i] = (float)(i % 11) * 0.25f;
  cudaMemcpy(dB, m, bytes, cudaMemcpyHostToDevice);
  for (int rep = 0; rep < 10; rep++) gemm<<<dim3(n / 128, n / 128), 256>>>(dA, dB, dC, n);
  cudaMemcpy(m, dC, bytes, cudaMemcpyDeviceToHost);
  printf("C[0][0] = %f\n", m[0]);
  cudaFree(dA);
  cudaFree(dB);
  cudaFree(dC);
  free(m);
  return 0;
}
