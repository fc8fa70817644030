// Eight independent ensembles of oscillators, 32 blocks each, run side by side in eight streams.
#include <stdio.h>
__global__ void swing(float* out, float stiffness, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = 1e-4f * (float)i, v = 0;
  for (int s = 0; s < steps; s++) {
    v -= 0.001f * x * (stiffness + x * x);
    x += 0.001f * v;
  }
  out[i] = x;
}
int main() {
  const size_t each = 1 << 15;
  float *out, value = 0;
  cudaMalloc(&out, 8 * each * sizeof(float));
  cudaStream_t streams[8];
  for (auto& stream : streams) cudaStreamCreate(&stream);
  for (size_t s = 0; s < 8; s++)
    swing<<<32, 1024, 0, streams[s]>>>(out + s * each, (float)(s + 1), 30000);
  cudaDeviceSynchronize();
  cudaMemcpy(&value, out + 1000, sizeof value, cudaMemcpyDeviceToHost);
  printf("x = %f\n", value);
  return 0;
}
