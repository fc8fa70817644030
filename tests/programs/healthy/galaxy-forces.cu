// All-pairs gravitational accelerations, with bodies staged through shared memory.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BLOCK 256

__global__ void forces(const float4* bodies, float4* accel, unsigned n) {
  __shared__ float4 tile[BLOCK];
  unsigned i = blockIdx.x * BLOCK + threadIdx.x;
  float4 me = bodies[i], a = make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  for (unsigned base = 0; base < n; base += BLOCK) {
    tile[threadIdx.x] = bodies[base + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (auto other : tile) {
      float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
      float inv = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
      float s = other.w * inv * inv * inv;
      a.x += s * dx;
      a.y += s * dy;
      a.z += s * dz;
    }
    __syncthreads();
  }
  accel[i] = a;
}

int main() {
  const unsigned n = 132 * 4 * BLOCK;
  float4* bodies = (float4*)malloc(n * sizeof(float4));
  for (unsigned i = 0; i < n; i++)
    bodies[i] =
        make_float4((float)(rand() % 1000), (float)(rand() % 1000), (float)(rand() % 50), 1.0f);
  float4 *dBodies, *dAccel;
  cudaMalloc(&dBodies, n * sizeof(float4));
  cudaMalloc(&dAccel, n * sizeof(float4));
  cudaMemcpy(dBodies, bodies, n * sizeof(float4), cudaMemcpyHostToDevice);
  forces<<<n / BLOCK, BLOCK>>>(dBodies, dAccel, n);
  cudaMemcpy(bodies, dAccel, n * sizeof(float4), cudaMemcpyDeviceToHost);
  printf("ax of body 0: %f\n", bodies[0].x);
  cudaFree(dBodies);
  cudaFree(dAccel);
  free(bodies);
  return 0;
}
