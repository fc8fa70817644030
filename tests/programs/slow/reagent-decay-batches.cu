// Integrates second-order reagent decay for independent batches of starting concentrations.
#include <stdio.h>
#include <stdlib.h>

__global__ void decay(float* conc, float k1, float k2, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float c = conc[i];
  for (int s = 0; s < steps; s++) c -= c * (k1 + k2 * c);
  conc[i] = c;
}

int main() {
  const size_t batch = 1 << 22, batches = 12, bytes = batch * sizeof(float);
  float *host, *conc;
  if (cudaMallocHost(&host, batches * bytes) != cudaSuccess) return 1;
  for (size_t i = 0; i < batches * batch; i++) host[i] = 0.5f + (float)(i & 1023) * 0.001f;
  cudaMalloc(&conc, bytes);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int day = 0; day < 6; day++)
    for (size_t b = 0; b < batches; b++) {
      cudaMemcpyAsync(conc, host + b * batch, bytes, cudaMemcpyHostToDevice, stream);
      decay<<<batch / 256, 256, 0, stream>>>(conc, 1e-5f, 2e-4f, 1440);
      cudaMemcpyAsync(host + b * batch, conc, bytes, cudaMemcpyDeviceToHost, stream);
    }
  cudaError_t err = cudaStreamSynchronize(stream);
  printf("remaining concentration %.5f\n", host[777]);
  cudaStreamDestroy(stream);
  cudaFree(conc);
  cudaFreeHost(host);
  return err != cudaSuccess;
}
