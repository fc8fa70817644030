// Four programs in which the CPU waits for the GPU at different calls.

#include <chrono>
#include <cuwhy/lab.hpp>

__device__ long long gpu_nanoseconds() {
  long long now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now) : : "memory");
  return now;
}

// [shared]
__global__ void gpu_work(int us);  // Keeps the GPU busy for this many microseconds.
void cpu_work(int us);             // The same for the CPU. It makes no CUDA call.
// [/shared]

__global__ void gpu_work(int us) {
  for (const long long end = gpu_nanoseconds() + 1000LL * us; gpu_nanoseconds() < end;) {
  }
}

void cpu_work(int us) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(us);
  while (std::chrono::steady_clock::now() < end) {
  }
}

namespace copy_each {
// [copy_each]
void second(float* host, const float* gpu, int rounds, int long_us, int short_us) {
  for (int round = 0; round < rounds; ++round) {
    gpu_work<<<1, 1>>>(long_us);
    cpu_work(short_us);
    cudaMemcpy(host, gpu, sizeof(float), cudaMemcpyDeviceToHost);
  }
  gpu_work<<<1, 1>>>(long_us);
  gpu_work<<<1, 1>>>(2 * long_us);
  cpu_work(2 * short_us);
  cudaDeviceSynchronize();
}
// [/copy_each]
}  // namespace copy_each

namespace sync_each {
// [sync_each]
void second(float* host, const float* gpu, int rounds, int long_us, int short_us) {
  for (int round = 0; round < rounds; ++round) {
    gpu_work<<<1, 1>>>(long_us);
    gpu_work<<<1, 1>>>(2 * short_us);
    cpu_work(short_us);
    cudaDeviceSynchronize();
    cudaMemcpy(host, gpu, sizeof(float), cudaMemcpyDeviceToHost);
  }
  gpu_work<<<1, 1>>>(2 * long_us);
  cpu_work(short_us);
  cudaMemcpy(host, gpu, sizeof(float), cudaMemcpyDeviceToHost);
  cpu_work(short_us);
  cudaDeviceSynchronize();
}
// [/sync_each]
}  // namespace sync_each

namespace queued {
// [queued]
void second(float* host, const float* gpu, int rounds, int long_us, int short_us) {
  for (int round = 0; round <= rounds; ++round) {
    gpu_work<<<1, 1>>>(long_us);
    cpu_work(short_us);
  }
  cudaMemcpy(host, gpu, sizeof(float), cudaMemcpyDeviceToHost);
  cpu_work(long_us);
  gpu_work<<<1, 1>>>(long_us);
  gpu_work<<<1, 1>>>(3 * short_us);
  cudaDeviceSynchronize();
}
// [/queued]
}  // namespace queued

namespace hidden {
// [hidden]
void second(float* host, const float* gpu, int rounds, int long_us, int short_us) {
  gpu_work<<<1, 1>>>(short_us);
  cpu_work(long_us);
  cudaMemcpy(host, gpu, sizeof(float), cudaMemcpyDeviceToHost);
  for (int round = 1; round < rounds; ++round) gpu_work<<<1, 1>>>(long_us);
  cpu_work(2 * short_us);
  cudaDeviceSynchronize();
  gpu_work<<<1, 1>>>(long_us);
  gpu_work<<<1, 1>>>(4 * short_us);
  cudaMemcpy(host, gpu, sizeof(float), cudaMemcpyDeviceToHost);
}
// [/hidden]
}  // namespace hidden

static void set_up(cuwhy::Bench& bench) {
  const int rounds = bench["rounds"];
  const int long_us = bench["long_us"];
  const int short_us = bench["short_us"];
  const auto host = bench.host(std::vector<float>(1), cuwhy::HostMemory::pinned);
  const auto gpu = bench.input(std::vector<float>(1));
  const auto add = [&](const char* name, auto second) {
    bench.variant(name, [=] { second(host, gpu, rounds, long_us, short_us); });
  };
  add("copy_each", copy_each::second);
  add("sync_each", sync_each::second);
  add("queued", queued::second);
  add("hidden", hidden::second);
}

int main(int argc, char** argv) { return cuwhy::run_lab(argc, argv, set_up); }
