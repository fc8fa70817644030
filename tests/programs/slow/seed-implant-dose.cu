// Single-precision dose map around the radioactive seeds of a brachytherapy implant.
#include <math.h>
#include <stdio.h>

constexpr unsigned SIDE = 128, SEEDS = 96;

__global__ void doseMap(const float4* seeds, float* dose) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned ix = i % SIDE, iy = i / SIDE % SIDE, iz = i / (SIDE * SIDE);
  float total = 0.0f;
  for (unsigned s = 0; s < SEEDS; s++) {
    float4 seed = seeds[s];
    float dx = (float)ix - seed.x, dy = (float)iy - seed.y, dz = (float)iz - seed.z;
    float r2 = dx * dx + dy * dy + dz * dz;
    total += (float)(seed.w * exp(-0.031 * sqrt(r2 + 0.25)) / (r2 + 0.25));
  }
  dose[i] = total;
}

int main() {
  const unsigned voxels = SIDE * SIDE * SIDE;
  float4 host[SEEDS];
  for (unsigned s = 0; s < SEEDS; s++)
    host[s] = make_float4((float)(40 + s * 7 % 48), (float)(40 + s * 13 % 47),
                          (float)(40 + s * 29 % 43), 0.6f);
  float4* seeds;
  float* dose;
  cudaMalloc(&seeds, sizeof host);
  cudaMalloc(&dose, voxels * sizeof(float));
  cudaMemcpy(seeds, host, sizeof host, cudaMemcpyHostToDevice);
  doseMap<<<voxels / 256, 256>>>(seeds, dose);
  float centre = 0.0f;
  const unsigned middle = (64 * SIDE + 64) * SIDE + 64;
  cudaError_t err = cudaMemcpy(&centre, dose + middle, sizeof centre, cudaMemcpyDeviceToHost);
  printf("dose at the centre %.4f\n", centre);
  cudaFree(seeds);
  cudaFree(dose);
  return err != cudaSuccess;
}
