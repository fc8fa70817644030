#include "diagnosis/inject/descriptions.hpp"

#include <execinfo.h>

#include <array>
#include <span>

#include "diagnosis/inject/driver.hpp"
#include "profiler/cupti/tracer.hpp"
#include "profiler/helper/origin.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuwhy::diagnosis::inject {
namespace {

LaunchShape shape_of(const auto& launch) {
  if constexpr (requires { launch.gridDimX; }) {
    return {.blocks = std::int64_t{launch.gridDimX} * launch.gridDimY * launch.gridDimZ,
            .block_threads = std::int64_t{launch.blockDimX} * launch.blockDimY * launch.blockDimZ,
            .shared_bytes = launch.sharedMemBytes};
  } else {
    const auto volume = [](dim3 size) { return std::int64_t{size.x} * size.y * size.z; };
    LaunchShape shape{.blocks = volume(launch.gridDim), .block_threads = volume(launch.blockDim)};
    if constexpr (requires { launch.sharedMem; }) {
      shape.shared_bytes = static_cast<std::int64_t>(launch.sharedMem);
    } else {
      shape.shared_bytes = static_cast<std::int64_t>(launch.dynamicSmemBytes);
    }
    return shape;
  }
}

// The first frame on the stack that is neither ours nor CUDA's own.
std::string calling_library() {
  std::array<void*, 32> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  for (void* frame : std::span(frames).first(static_cast<std::size_t>(depth))) {
    Dl_info place{};
    if (dladdr(frame, &place) == 0 || place.dli_fname == nullptr) continue;
    const std::string file = Path(place.dli_fname).filename();
    const std::string name = file.substr(0, file.find('.'));
    if (!has({"libcuwhy-inject", "libcupti", "libcuda", "libcudart"}, name))
      return contains(file, ".so") ? name : "";
  }
  return "";
}

// The handle in a launch is of either of two kinds.
double function_attribute(CUfunction function, CUfunction_attribute attribute) {
  int value = 0;
  if (CUWHY_DRIVER(cuFuncGetAttribute, &value, attribute, function) == CUDA_SUCCESS) return value;
  CUdevice device = 0;
  CUWHY_DRIVER(cuCtxGetDevice, &device);
  CUWHY_DRIVER(cuKernelGetAttribute, &value, attribute, reinterpret_cast<CUkernel>(function),
               device);
  return value;
}

}  // namespace

bool is_launch(std::string_view call) {
  return (contains(call, "LaunchKernel") || contains(call, "LaunchCooperativeKernel")) &&
         !contains(call, "MultiDevice");
}

Launch describe_launch(const CUpti_CallbackData& call) {
  Launch launch{.record = {}, .symbol = call.symbolName != nullptr ? call.symbolName : "a kernel"};
  launch.record.event.kind = Event::Kind::kernel;
  launch.record.event.name = cupti::kernel_name(launch.symbol);
  launch.record.correlation = call.correlationId;
  if (call.functionParams == nullptr) return launch;
  // The cooperative and per-thread forms of each call begin with the same parameters.
  const bool runtime = contains(call.functionName, "cuda");
  const bool configured = contains(call.functionName, "KernelEx");
  LaunchShape& shape = launch.record.shape;
  if (runtime && configured) {
    const auto* config =
        static_cast<const cudaLaunchKernelExC_v11060_params*>(call.functionParams)->config;
    if (config != nullptr) shape = shape_of(*config);
  } else if (runtime) {
    shape = shape_of(*static_cast<const cudaLaunchKernel_v7000_params*>(call.functionParams));
  } else if (configured) {
    const auto& params = *static_cast<const cuLaunchKernelEx_params*>(call.functionParams);
    if (params.config != nullptr) shape = shape_of(*params.config);
    launch.function = params.f;
    if (params.config != nullptr) launch.stream = params.config->hStream;
  } else {
    const auto& params = *static_cast<const cuLaunchKernel_params*>(call.functionParams);
    shape = shape_of(params);
    launch.function = params.f;
    launch.stream = params.hStream;
  }
  return launch;
}

std::int64_t stream_number(const Launch& launch, const CUpti_CallbackData& call) {
  std::uint32_t number = 0;
  cuptiGetStreamIdEx(call.context, launch.stream, contains(call.functionName, "_ptsz") ? 1 : 0,
                     &number);
  return number;
}

Message describe_kernel(const Launch& launch) {
  const auto attribute = [&](CUfunction_attribute which) {
    return function_attribute(launch.function, which);
  };
  return {.topic = Message::Topic::kernel,
          .record = launch.record,
          .labels = {{"symbol", launch.symbol},
                     {"signature", cupti::kernel_signature(launch.symbol)},
                     {"library", calling_library()}},
          .values = {{"registers", attribute(CU_FUNC_ATTRIBUTE_NUM_REGS)},
                     {"local_bytes", attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)},
                     {"shared_bytes", attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)}}};
}

Message describe_gpu(int device) {
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    CUWHY_DRIVER(cuDeviceGetAttribute, &value, which, device);
    return value;
  };
  std::array<char, 256> name{};
  CUWHY_DRIVER(cuDeviceGetName, name.data(), name.size(), device);
  int driver = 0;
  CUWHY_DRIVER(cuDriverGetVersion, &driver);
  const Origin origin = origin_on({.name = name.data(),
                                   .major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                                   .minor = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
                                   .driver = driver,
                                   .sms = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                                   .warp_size = attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                                   .l2_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)});
  Message message{.topic = Message::Topic::gpu,
                  .labels = {{"gpu", origin.gpu},
                             {"architecture", origin.architecture},
                             {"driver", origin.driver},
                             {"toolkit", origin.toolkit},
                             {"date", origin.date}},
                  .values = {origin.facts.begin(), origin.facts.end()}};
  // The clock is in kHz, the bus is in bits, and data moves on both edges of the clock.
  message.values["dram_peak"] = 1000.0 * attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) * 2 *
                                attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8;
  message.values["fp64_slowdown"] =
      attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
  return message;
}

std::string describe_error(std::uint32_t error) {
  if (error == cudaErrorInvalidConfiguration) return "invalid configuration argument";
  if (error == cudaErrorInvalidDeviceFunction) return "invalid device function";
  const char* text = nullptr;
  CUWHY_DRIVER(cuGetErrorString, static_cast<CUresult>(error), &text);
  return text != nullptr ? text : fmt::format("error {}", error);
}

}  // namespace cuwhy::diagnosis::inject
