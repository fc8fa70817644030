#pragma once

#include <algorithm>
#include <cuwhy/measurement.hpp>

namespace cuwhy {

/// The size of one kernel launch.
struct LaunchShape {
  std::int64_t blocks = 0;
  std::int64_t block_threads = 0;
  std::int64_t shared_bytes = 0;  ///< For each block.
};

/// An event on the profiler's clock, with what else its record says.
struct Traced {
  Event event;
  std::uint32_t correlation = 0;  ///< Shared by a call and the GPU work that it queued.
  std::uint32_t error = 0;        ///< What a call returned.
  std::uint32_t thread = 0;       ///< That made a call.
  int registers = 0;
  bool pageable = false;
  bool to_array = false;
  bool in_graph = false;
  bool is_range = false;  ///< Not a call, but a stretch of time that the program named with NVTX.
  LaunchShape shape{};
  std::int64_t copies = 1;        ///< A batch of copies has one record.
  std::uint64_t symbol_hash = 0;  ///< Tells apart kernels that have one name, such as overloads.
};

/// What one machine instruction did in one launch.
struct InstructionCounts {
  std::int64_t offset = 0;
  std::int64_t warps = 0;
  std::int64_t threads = 0;
  std::int64_t transfers = 0;  ///< Sectors of global memory, or turns of shared memory.
  std::int64_t needed = 0;     ///< The fewest of those that could have served it.
};

/// What the driver does inside another call is traced as a call of its own, under these names.
constexpr std::string_view loading_call = "loading code";
constexpr std::string_view jit_call = "just-in-time compilation";

/// Whether a kernel's name, or that of the library that launched it, has one of these starts.
inline bool is_tuned(std::string_view kernel, std::string_view library,
                     const std::vector<std::string>& starts) {
  return std::ranges::any_of(starts, [&](const auto& start) {
    return kernel.starts_with(start) || library.starts_with(start);
  });
}

}  // namespace cuwhy
