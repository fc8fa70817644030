// Hillshade of a digital elevation model from Horn's slope estimate.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned W = 4096, H = 2048;

__device__ float heightAt(const float* dem, unsigned x, unsigned y) { return dem[y * W + x]; }
__device__ float weigh(float a, float b, float c) { return a + 2.0f * b + c; }

__global__ void hillshade(const float* dem, float* shade, float3 sun) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned l = max(x, 1u) - 1, r = min(x + 1, W - 1), u = max(y, 1u) - 1, d = min(y + 1, H - 1);
  float nw = heightAt(dem, l, u), ne = heightAt(dem, r, u), sw = heightAt(dem, l, d),
        se = heightAt(dem, r, d);
  float gx = (weigh(ne, heightAt(dem, r, y), se) - weigh(nw, heightAt(dem, l, y), sw)) * 0.0125f;
  float gy = (weigh(sw, heightAt(dem, x, d), se) - weigh(nw, heightAt(dem, x, u), ne)) * 0.0125f;
  shade[y * W + x] =
      fmaxf(0.0f, (sun.z - gx * sun.x - gy * sun.y) * rsqrtf(1.0f + gx * gx + gy * gy));
}

int main() {
  const size_t n = (size_t)W * H;
  float* host = (float*)malloc(n * sizeof(float));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = 400.0f + (float)(i % 173) * 0.8f;
  float *dem, *shade;
  cudaMalloc(&dem, n * sizeof(float));
  cudaMalloc(&shade, n * sizeof(float));
  cudaMemcpy(dem, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int hour = 0; hour < 8; hour++) {
    float az = 0.26f * (float)hour;
    hillshade<<<dim3(W / 32, H / 8), dim3(32, 8)>>>(
        dem, shade, make_float3(0.7f * cosf(az), 0.7f * sinf(az), 0.7f));
  }
  cudaError_t err = cudaMemcpy(host, shade, W * sizeof(float), cudaMemcpyDeviceToHost);
  printf("shade %.4f\n", host[100]);
  cudaFree(dem);
  cudaFree(shade);
  free(host);
  return err != cudaSuccess;
}
