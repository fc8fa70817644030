#pragma once

// The set-up that these programs share. Each is a model-written reproduction of a public report of
// a slow program. It takes the argument `fixed`, and prints its own time.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                                   \
  do {                                                                \
    int status = (int)(call);                                         \
    if (status != 0) {                                                \
      std::fprintf(stderr, "line %d: status %d\n", __LINE__, status); \
      std::exit(1);                                                   \
    }                                                                 \
  } while (0)

template <class T>
__global__ void fill(T* p, size_t n) {
  for (size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x; i < n;
       i += (size_t)gridDim.x * blockDim.x)
    p[i] = T((float)(((unsigned)i * 2654435761u) >> 22) * (1.0f / 1024) - 0.5f);
}

template <class T>
T* filled(size_t n) {
  T* p;
  CHECK(cudaMalloc(&p, n * sizeof(T)));
  fill<<<4096, 256>>>(p, n);
  CHECK(cudaGetLastError());
  return p;
}

// One step to warm up, then the wall time of all the others.
template <class F>
void timed(int steps, F step) {
  step();
  CHECK(cudaDeviceSynchronize());
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < steps; i++) step();
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  std::printf(
      "ms=%.3f\n",
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

inline bool is_fixed(int argc, char** argv) {
  return argc > 1 && std::strcmp(argv[1], "fixed") == 0;
}
