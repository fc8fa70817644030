// Scale halves and narrow them to FP8, one for each thread. Fixed: eight for each thread.

#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "report.cuh"

__device__ unsigned narrowed(__half value, float scale) {
  return __nv_cvt_float_to_fp8(__half2float(value) * scale, __NV_SATFINITE, __NV_E4M3);
}

__global__ void narrow(const __half* __restrict__ in, unsigned char* __restrict__ out, float scale,
                       unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = narrowed(in[i], scale);
}

__device__ unsigned pair(unsigned bits, float scale) {
  return narrowed(__ushort_as_half(bits & 0xffff), scale) |
         narrowed(__ushort_as_half(bits >> 16), scale) << 8;
}

__global__ void narrow8(const uint4* __restrict__ in, uint2* __restrict__ out, float scale,
                        unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const uint4 v = in[i];
  out[i] = make_uint2(pair(v.x, scale) | pair(v.y, scale) << 16, pair(v.z, scale) | pair(v.w, scale)
                                                                                        << 16);
}

int main(int argc, char** argv) {
  const bool fixed = is_fixed(argc, argv);
  const unsigned n = 1u << 28;
  __half* in = filled<__half>(n);
  unsigned char* out;
  CHECK(cudaMalloc(&out, n));
  timed(400, [&] {
    if (fixed)
      narrow8<<<n / 8 / 256, 256>>>((const uint4*)in, (uint2*)out, 3.0f, n / 8);
    else
      narrow<<<n / 256, 256>>>(in, out, 3.0f, n);
  });
}
