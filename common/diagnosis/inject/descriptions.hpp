#pragma once

#include <cupti.h>

#include "diagnosis/messages/message.hpp"

namespace cuwhy::diagnosis::inject {

/// A launch as its call describes it.
struct Launch {
  Traced record;
  const char* symbol = "";
  CUfunction function = nullptr;  ///< Null for a call to the runtime.
  CUstream stream = nullptr;
};

/// Whether describe_launch() can read the parameters of the call with this name.
bool is_launch(std::string_view call);
Launch describe_launch(const CUpti_CallbackData& call);

/// The launch's stream, as a trace numbers it.
std::int64_t stream_number(const Launch& launch, const CUpti_CallbackData& call);

/// The kernel's signature, its resources, and the shared library that is launching it.
Message describe_kernel(const Launch& launch);

Message describe_gpu(int device);

/// Such as "invalid argument". The runtime and the driver share their numbers.
std::string describe_error(std::uint32_t error);

}  // namespace cuwhy::diagnosis::inject
