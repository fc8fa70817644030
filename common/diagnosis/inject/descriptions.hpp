#pragma once

#include <cupti.h>

#include "diagnosis/messages/program_message.hpp"

namespace cuwhy::diagnosis::inject {

/// A launch as its call describes it.
struct Launch {
  Traced record;
  const char* symbol = "";
  CUfunction function = nullptr;  ///< This and the rest are known only for a call to the driver.
  CUlaunchConfig config{};
  bool cooperative = false;
  void** parameters = nullptr;
  void** extra = nullptr;
};

/// Whether describe_launch() can read the parameters of the call with this name.
bool is_launch(std::string_view call);
Launch describe_launch(const CUpti_CallbackData& call);

/// Whether the driver will accept the launch. A replay would hide its refusal from the program.
bool would_be_accepted(const Launch& launch);

/// Whether a copy of all the GPU's memory that is in use fits easily beside it, as a replay needs.
bool replay_is_cheap();

/// The launch's stream, as a trace numbers it.
std::int64_t stream_number(const Launch& launch, const CUpti_CallbackData& call);

/// How many of the launch's blocks fit on one SM at a time.
double resident_blocks(const Launch& launch);

/// The kernel's signature, its resources, and the shared library that is launching it.
ProgramMessage describe_kernel(const Launch& launch);

ProgramMessage describe_gpu(int device);

/// Such as "invalid argument". The runtime and the driver share their numbers.
std::string describe_error(std::uint32_t error);

}  // namespace cuwhy::diagnosis::inject
