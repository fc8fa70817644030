// What the profile benchmark times: three short kernels, launched in turn `argv[1]` times in all.
// With another argument, it first takes nine tenths of the GPU's memory.

#include "sample.cuh"

template <int stride>
__global__ void gather(const float* in, float* out) {
  const size_t i = thread_index();
  out[i] = 2 * in[i * stride];
}

int main(int argc, char** argv) {
  const long launches = argc > 1 ? strtol(argv[1], nullptr, 10) : 9;
  if (size_t free = 0, total = 0; argc > 2 && cudaMemGetInfo(&free, &total) == cudaSuccess)
    zeros_on_gpu<char>(total / 10 * 9);
  const float* in = random_on_gpu<float>(1 << 20);
  float* out = zeros_on_gpu<float>(1 << 16);
  void (*const kernels[])(const float*, float*) = {gather<1>, gather<4>, gather<16>};
  for (long i = 0; i < launches; ++i) kernels[i % 3]<<<256, 256>>>(in, out);
  return show(out);
}
