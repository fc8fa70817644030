// Softened gravitational potential at every particle of a dark-matter halo by direct summation.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned THREADS = 256, N = 528 * THREADS;

__global__ void potential(const float4* body, float* phi) {
  __shared__ float4 tile[THREADS];
  unsigned i = blockIdx.x * THREADS + threadIdx.x;
  float4 me = body[i];
  float sum = 0.0f;
  for (unsigned base = 0; base < N; base += THREADS) {
    tile[threadIdx.x] = body[base + threadIdx.x];
    __syncthreads();
#pragma unroll 16
    for (auto other : tile) {
      float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
      sum -= other.w * rsqrtf(1e-4f + dx * dx + dy * dy + dz * dz);
    }
    __syncthreads();
  }
  phi[i] = sum;
}

static float uniform(unsigned* seed) {
  *seed = *seed * 1664525u + 1013904223u;
  return (float)(*seed >> 8) / 16777216.0f;
}

int main() {
  static float4 host[N];
  static float result[N];
  unsigned seed = 1;
  for (auto& body : host) body = {uniform(&seed), uniform(&seed), uniform(&seed), 1.0f / (float)N};
  float4* body;
  float* phi;
  cudaMalloc(&body, sizeof host);
  cudaMalloc(&phi, sizeof result);
  cudaMemcpy(body, host, sizeof host, cudaMemcpyHostToDevice);
  potential<<<N / THREADS, THREADS>>>(body, phi);
  cudaError_t err = cudaMemcpy(result, phi, sizeof result, cudaMemcpyDeviceToHost);
  float deepest = 0.0f;
  for (float depth : result) deepest = fminf(deepest, depth);
  printf("deepest potential %.4f\n", deepest);
  cudaFree(body);
  cudaFree(phi);
  return err != cudaSuccess;
}
