// Makes CUDA fail in the way that its argument names, and prints all that a program can see of it.

#include <cuda.h>
#include <string.h>

#include "sample.cuh"

// Each `copy` is a kernel of its own, whose first launch a profiler will want to count.
template <int copy>
__global__ void increment(float* values) {
  values[threadIdx.x] += 1;
}

// Needs more registers than a block of 1,024 threads may have.
template <int copy>
__global__ void hoard(float* values) {
  float kept[100];
#pragma unroll
  for (int i = 0; i < 100; ++i) kept[i] = values[i * 1024 + threadIdx.x];
  for (int step = 0; step < static_cast<int>(values[0]); ++step) {
#pragma unroll
    for (int i = 0; i < 100; ++i) kept[i] = kept[i] * 0.5F + kept[(i + 1) % 100];
  }
#pragma unroll
  for (int i = 0; i < 100; ++i) values[i * 1024 + threadIdx.x] = kept[i];
}

template <int copy>
__global__ void __launch_bounds__(64) bounded(float* values) {
  values[threadIdx.x] += 1;
}

template <int copy>
__global__ void greet(float* /*values*/) {
  printf("hello from the GPU\n");
}

template <int copy>
__global__ void give_up(float* /*values*/) {
  __trap();
}

using Kernel = void (*)(float*);

struct Launch {
  const char* what;
  Kernel kernel;
  dim3 grid = 1;
  dim3 block = 32;
  unsigned shared_bytes = 0;
  bool cooperative = false;
};

// Looked up, so that the program links no driver.
template <class Function>
Function* driver_function(const char* name) {
  void* function = nullptr;
  cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault, nullptr);
  return reinterpret_cast<Function*>(function);
}

int by_driver(const Launch& launch, void** arguments) {
  CUfunction function = nullptr;
  cudaGetFuncBySymbol(&function, reinterpret_cast<void*>(launch.kernel));
  const dim3 grid = launch.grid;
  const dim3 block = launch.block;
  if (launch.cooperative) {
    return driver_function<decltype(cuLaunchCooperativeKernel)>("cuLaunchCooperativeKernel")(
        function, grid.x, grid.y, grid.z, block.x, block.y, block.z, launch.shared_bytes, nullptr,
        arguments);
  }
  return driver_function<decltype(cuLaunchKernel)>("cuLaunchKernel")(
      function, grid.x, grid.y, grid.z, block.x, block.y, block.z, launch.shared_bytes, nullptr,
      arguments, nullptr);
}

int by_runtime(const Launch& launch, void** arguments) {
  const void* kernel = reinterpret_cast<void*>(launch.kernel);
  return launch.cooperative
             ? cudaLaunchCooperativeKernel(kernel, launch.grid, launch.block, arguments,
                                           launch.shared_bytes)
             : cudaLaunchKernel(kernel, launch.grid, launch.block, arguments, launch.shared_bytes);
}

void attempt(const Launch& launch, bool driver, float* values) {
  void* arguments[] = {static_cast<void*>(&values)};
  const int returned = (driver ? by_driver : by_runtime)(launch, arguments);
  const cudaError_t last = cudaGetLastError();
  const cudaError_t finished = cudaDeviceSynchronize();
  printf("%s: returned %d, then %s, then %s\n", launch.what, returned, cudaGetErrorName(last),
         cudaGetErrorName(finished));
}

template <int driver>
void refusals(float* values) {
  const Launch launches[] = {
      {"too many registers", hoard<driver>, 1, 1024},
      {"few enough registers", hoard<driver>, 1, 128},
      {"too many threads", increment<10 + driver>, 1, 2048},
      {"more threads than its bound", bounded<driver>, 1, 128},
      {"no blocks", increment<20 + driver>, 0},
      {"too tall a grid", increment<30 + driver>, dim3(1, 70'000)},
      {"too deep a block", increment<40 + driver>, 1, dim3(1, 1, 128)},
      {"too much shared memory", increment<50 + driver>, 1, 32, 100 << 10},
      {"too large to cooperate", increment<60 + driver>, 1 << 20, 32, 0, true},
      {"small enough to cooperate", increment<70 + driver>, 1, 32, 0, true},
      {"printing", greet<driver>, 1, 1}};
  for (const Launch& launch : launches) attempt(launch, driver, values);
  cudaSetDevice(1000);
  attempt({"after an earlier error", increment<80 + driver>}, driver, values);
}

int main(int argc, char** argv) {
  const auto is = [&](const char* word) { return argc > 1 && strstr(argv[1], word) != nullptr; };
  const bool driver = is("driver");
  float* values = zeros_on_gpu<float>(size_t{100} * 1024);
  if (is("refusals")) (driver ? refusals<1> : refusals<0>)(values);
  if (is("print")) attempt({"printing first", greet<2>, 1, 1}, driver, values);
  if (is("crash")) attempt({"a null pointer", increment<0>}, driver, nullptr);
  if (is("trap")) attempt({"a trap", give_up<0>}, driver, values);
  attempt({"a sound launch", increment<1>}, driver, values);
  return show(values);
}
