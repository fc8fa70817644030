#include "exercise/gpu/device.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "exercise/checking/worker.hpp"
#include "exercise/judging/limits.hpp"
#include "profiler/helper/gpu.hpp"
#include "support/fail.hpp"

namespace cuwhy::exercise {
namespace {

using Clock = std::chrono::steady_clock;

// Under the profiler a launch may not return until the kernel ends, so a signal has to stop it.
constexpr auto alarm_seconds = static_cast<unsigned>(5 * launch_time_limit.count());

bool is_kernels_fault(cudaError_t error) {
  static constexpr std::array faults{cudaErrorIllegalAddress,
                                     cudaErrorMisalignedAddress,
                                     cudaErrorIllegalInstruction,
                                     cudaErrorInvalidAddressSpace,
                                     cudaErrorInvalidPc,
                                     cudaErrorHardwareStackError,
                                     cudaErrorAssert,
                                     cudaErrorLaunchFailure,
                                     cudaErrorLaunchOutOfResources,
                                     cudaErrorInvalidValue,
                                     cudaErrorInvalidConfiguration,
                                     cudaErrorInvalidClusterSize};
  return std::ranges::count(faults, error) > 0;
}

void exit_if_faulted(cudaError_t error, std::string_view what) {
  if (is_kernels_fault(error)) {
    reply_and_exit({"faulted", fmt::format("{}: {} ({}).", what, cudaGetErrorString(error),
                                           cudaGetErrorName(error))});
  }
  check_cuda(error, "running the kernel");
}

void wait_for_kernel() {
  for (const auto start = Clock::now();;) {
    // The clock is read first, so that a pause of this process cannot look like an overrun.
    const auto waited = Clock::now() - start;
    const cudaError_t state = cudaStreamQuery(nullptr);
    if (state != cudaErrorNotReady) return exit_if_faulted(state, "The GPU stopped it");
    if (waited > launch_time_limit) reply_and_exit({"overran", "it overran its time limit"});
    if (waited > std::chrono::milliseconds(2)) std::this_thread::sleep_for(waited / 50);
  }
}

void* device_memory(std::size_t bytes) {
  static void* memory = nullptr;
  static std::size_t size = 0;
  if (bytes > size) {
    cudaFree(memory);
    size = 0;
    check_cuda(cudaMalloc(&memory, bytes), "allocating the exercise's memory");
    size = bytes;
  }
  return memory;
}

dim3 as_dim3(const Trial::Sizes& sizes) { return {sizes[0], sizes[1], sizes[2]}; }

}  // namespace

LoadedKernel::LoadedKernel(const std::string& cubin, const std::string& name) {
  cudaLibrary_t library = nullptr;
  check_cuda(cudaLibraryLoadData(&library, cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
             "loading the kernel");
  library_.reset(library, cudaLibraryUnload);
  check_cuda(cudaLibraryGetKernel(&kernel_, library, name.c_str()), "finding the kernel");
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, kernel_), "loading the kernel");
  registers_ = attributes.numRegs;
}

const Trial::Memory& LoadedKernel::run(const Trial& trial) const {
  static Trial::Memory after;
  const std::size_t bytes = trial.before().size();
  void* memory = device_memory(bytes);
  check_cuda(cudaMemcpy(memory, trial.before().data(), bytes, cudaMemcpyHostToDevice),
             "copying the inputs");
  auto arguments = trial.arguments(reinterpret_cast<std::uint64_t>(memory));
  std::vector<void*> addresses;
  addresses.reserve(arguments.size());
  for (auto& argument : arguments) addresses.push_back(&argument);

  alarm(alarm_seconds);
  const std::shared_ptr<void> disarm(nullptr, [](void* /*nothing*/) { alarm(0); });
  exit_if_faulted(cudaLaunchKernel(kernel_, as_dim3(trial.blocks()), as_dim3(trial.threads()),
                                   addresses.data(), 0, nullptr),
                  "It could not be launched with the exercise's blocks and threads");
  wait_for_kernel();
  after.resize(bytes);
  exit_if_faulted(cudaMemcpy(after.data(), memory, bytes, cudaMemcpyDeviceToHost),
                  "The GPU stopped it");
  return after;
}

std::string take_printed() {
  [[maybe_unused]] static const int captured = dup2(memfd_create("printed", 0), STDOUT_FILENO);
  std::fflush(stdout);
  std::string text(max_printed_bytes, '\0');
  const ssize_t size = pread(STDOUT_FILENO, text.data(), text.size(), 0);
  text.resize(size > 0 ? static_cast<std::size_t>(size) : 0);
  if (ftruncate(STDOUT_FILENO, 0) == 0) lseek(STDOUT_FILENO, 0, SEEK_SET);
  return text;
}

}  // namespace cuwhy::exercise
