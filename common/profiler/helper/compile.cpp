#include <cuwhy/compile.hpp>
#include <cuwhy/measure.hpp>

#include "profiler/helper/gpu.hpp"
#include "profiler/helper/nvrtc.hpp"

namespace cuwhy {

void CompiledKernel::launch_with(int blocks, int threads, void** arguments) const {
  check_cuda(cudaLaunchKernel(handle, static_cast<unsigned>(blocks), static_cast<unsigned>(threads),
                              arguments, 0, nullptr),
             "launching a compiled kernel");
}

CompiledKernel compile(Bench& bench, const std::string& source, const std::string& name,
                       const Names& options) {
  constexpr std::size_t repeats = 3;
  static const std::string architecture = this_gpu().architecture;
  // Settings of a sweep often share a kernel, and then they share its three compilations.
  static std::map<std::pair<std::string, Names>, std::vector<CompiledCode>> compiled;
  auto& cubins = compiled[{source, options}];
  while (cubins.size() < repeats)
    cubins.push_back(compile_cubin(source, architecture, options, std::chrono::seconds(20)));
  CompiledKernel kernel;
  for (const auto& each : cubins) kernel.seconds.push_back(each.seconds);
  const CompiledCode& cubin = cubins.back();
  kernel.code_bytes = static_cast<double>(code_bytes(cubin, name));

  cudaLibrary_t library = nullptr;
  check_cuda(
      cudaLibraryLoadData(&library, cubin.bytes.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
      "loading " + name);
  bench.on_exit([library] { cudaLibraryUnload(library); });
  cudaKernel_t handle = nullptr;
  check_cuda(cudaLibraryGetKernel(&handle, library, name.c_str()), "finding " + name);
  kernel.handle = handle;
  return kernel;
}

}  // namespace cuwhy
