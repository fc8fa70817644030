// Sums the electrostatic potential of a set of point charges on a 2D map.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void potential(const float4* atoms, int count, float* map, unsigned side,
                          float spacing) {
  unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col >= side || row >= side) return;
  float x = spacing * (float)col, y = spacing * (float)row, v = 0.0f;
  for (int a = 0; a < count; a++) {
    float4 q = atoms[a];
    float dx = x - q.x, dy = y - q.y;
    v += q.w * rsqrtf(dx * dx + dy * dy + q.z * q.z);
  }
  map[row * side + col] = v;
}

int main() {
  const unsigned side = 1024;
  const int count = 2000;
  static float4 atoms[count];
  for (int a = 0; a < count; a++)
    atoms[a] = make_float4((float)(a * 37 % 101), (float)(a * 53 % 103), (float)(1 + a % 9),
                           a % 2 ? 1.0f : -1.0f);
  float4* dAtoms;
  float *dMap, corner = 0.0f;
  cudaMalloc(&dAtoms, sizeof(atoms));
  cudaMalloc(&dMap, sizeof(float) * side * side);
  cudaMemcpy(dAtoms, atoms, sizeof(atoms), cudaMemcpyHostToDevice);
  dim3 block(4, 4);
  dim3 grid(side / block.x, side / block.y);
  potential<<<grid, block>>>(dAtoms, count, dMap, side, 0.1f);
  cudaMemcpy(&corner, dMap, sizeof(float), cudaMemcpyDeviceToHost);
  printf("potential at the corner %f\n", corner);
  cudaFree(dAtoms);
  cudaFree(dMap);
  return 0;
}
