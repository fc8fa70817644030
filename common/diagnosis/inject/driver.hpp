#pragma once

#include <cuda.h>
#include <dlfcn.h>

#include "support/fail.hpp"

namespace cuwhy::diagnosis::inject {

/// The driver loaded this library, so its functions are looked up instead of linked.
inline void* driver_function(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  void* function = driver != nullptr ? dlsym(driver, name) : nullptr;
  if (function == nullptr) fail("the NVIDIA driver has no {}", name);
  return function;
}

}  // namespace cuwhy::diagnosis::inject

#define CUWHY_DRIVER(function, ...)                                                                \
  reinterpret_cast<decltype(&(function))>(::cuwhy::diagnosis::inject::driver_function(#function))( \
      __VA_ARGS__)
