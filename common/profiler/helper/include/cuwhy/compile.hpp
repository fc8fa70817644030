#pragma once

#include <array>
#include <cuwhy/bench.hpp>

namespace cuwhy {

/// A kernel that was compiled while the program ran.
struct CompiledKernel {
  std::vector<double> seconds;   ///< How long each compilation took.
  double code_bytes = 0;         ///< The size of its machine code.
  const void* handle = nullptr;  ///< For cudaLaunchKernel.

  /// Launches it. The arguments must have exactly the types of the kernel's parameters.
  template <class... Arguments>
  void launch(int blocks, int threads, Arguments... arguments) const {
    std::array<void*, sizeof...(Arguments)> addresses{static_cast<void*>(&arguments)...};
    launch_with(blocks, threads, addresses.data());
  }

 private:
  void launch_with(int blocks, int threads, void** arguments) const;
};

/// Compiles `source` for this GPU with NVRTC, three times over with its cache off, and
/// loads its `extern "C"` kernel called `name` for as long as the bench lasts.
/// @throws Error if it does not compile, or takes over 20 seconds.
CompiledKernel compile(Bench& bench, const std::string& source, const std::string& name,
                       const std::vector<std::string>& options);

}  // namespace cuwhy
