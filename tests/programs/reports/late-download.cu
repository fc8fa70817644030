// A download of four bytes seems to take a millisecond. Fixed: wait for the kernel before it.

#include "report.cuh"

__global__ void iterate(float* values) {
  float x = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int step = 0; step < 10'000; ++step) x = x * x - 0.5F;
  values[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

int main(int argc, char** argv) {
  float* values = filled<float>(1 << 21);
  timed(30, [&] {
    iterate<<<(1 << 21) / 256, 256>>>(values);
    if (is_fixed(argc, argv)) CHECK(cudaDeviceSynchronize());
    float first = 0;
    CHECK(cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost));
  });
}
