// Turns a 1920x1080 RGBA frame into 8-bit grey; every thread reads the same three weights.
#include <stdio.h>
__global__ void grey(const uchar4* rgba, const float* weight, unsigned char* out, unsigned w,
                     unsigned h) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  uchar4 p = rgba[y * w + x];
  out[y * w + x] =
      (unsigned char)(weight[0] * (float)p.x + weight[1] * (float)p.y + weight[2] * (float)p.z);
}
int main() {
  const unsigned w = 1920, h = 1080;
  const size_t pixels = (size_t)w * h;
  const float luma[3] = {0.299f, 0.587f, 0.114f};
  uchar4* rgba;
  float* weight;
  unsigned char *out, first = 0;
  cudaMalloc(&rgba, pixels * 4);
  cudaMalloc(&out, pixels);
  cudaMalloc(&weight, sizeof luma);
  cudaMemset(rgba, 100, pixels * 4);
  cudaMemcpy(weight, luma, sizeof luma, cudaMemcpyHostToDevice);
  for (int r = 0; r < 3; r++) grey<<<dim3(w / 32, h / 8), dim3(32, 8)>>>(rgba, weight, out, w, h);
  cudaMemcpy(&first, out, 1, cudaMemcpyDeviceToHost);
  printf("grey %d\n", first);
  return 0;
}
