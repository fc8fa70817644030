#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <string>
#include <string_view>

namespace cuwhy {

/// Throws an Error that names `doing` unless the call succeeded.
void check_cuda(cudaError_t result, std::string_view doing);

/// The current device's number. Throws Unavailable, with the reason, if there is no usable one.
int usable_device();

int device_attribute(cudaDeviceAttr attribute);

/// The current device's context, which is created if need be.
CUcontext current_context();

/// Such as GH100. The first call loads CUPTI's profiling libraries, which is slow.
std::string chip_name(int device);

/// Throws Unavailable unless the hardware counters can be read right now.
void probe_counters();

}  // namespace cuwhy
