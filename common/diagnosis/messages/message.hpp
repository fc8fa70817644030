#pragma once

#include <functional>

#include "measurement/timeline_values.hpp"
#include "support/text.hpp"

namespace cuwhy::diagnosis {

/// `cuwhy profile` tells the injected library what to do through these variables.
namespace variable {
constexpr const char* folder = "CUWHY_PROFILE_FOLDER";      ///< Holds the socket.
constexpr const char* counters = "CUWHY_PROFILE_COUNTERS";  ///< Short names, one to a line.
constexpr const char* kernels = "CUWHY_PROFILE_KERNELS";    ///< Parts of names, one to a line.
constexpr const char* launches = "CUWHY_PROFILE_LAUNCHES";  ///< How many of each to count.
constexpr const char* once = "CUWHY_PROFILE_ONCE";  ///< Starts of the names to count only once.
constexpr const char* patience = "CUWHY_PROFILE_PATIENCE";  ///< The most seconds to count, or 0.
}  // namespace variable

constexpr const char* socket_name = "socket";

using Labels = decltype(Run::labels);

/// What the injected library tells `cuwhy profile`, as it happens.
struct Message {
  enum class Topic : std::uint8_t {
    event,      ///< `record` is a row of the timeline.
    gpu,        ///< A context was made on the device that `record` names. The rest is an Origin.
    module,     ///< The label `file` holds the functions in `values`, with lines.
    kernel,     ///< What is known of the kernel that `record` names, without running it.
    counting,   ///< The launch in `record` is about to be counted.
    counted,    ///< Its counters. The record spans the time that the program was held up.
    uncounted,  ///< The same, with a label `why` instead of counters.
    refused,    ///< CUDA refused the launch in `record`.
    faulted,    ///< The call in `record` was the first to report that a kernel had crashed.
    paused,     ///< The record spans other time that the profiler took from the program.
    trouble,    ///< The label `what` is for the user.
    goodbye,    ///< All that CUPTI held has been sent.
  };
  Topic topic = Topic::event;
  Traced record{};
  Labels labels{};
  Totals values{};
};

void encode(const Message& message, std::string& bytes);

/// Hands over each whole message at the front of `bytes`, and leaves the rest there.
void decode(std::string& bytes, const std::function<void(const Message&)>& receive);

/// Whether CUDA's error means that a kernel crashed. Every later call then fails with it too.
bool is_fault(std::uint32_t error);

/// Whether a kernel's name holds one of `parts`, or there are none.
bool is_chosen(std::string_view kernel, const Names& parts);

/// Launches of one kernel are pooled if their blocks are equal and their grids within a factor of
/// four, so that a small warm-up never speaks for the real work.
struct LaunchClass {
  std::string kernel;
  std::int64_t block_threads = 0;
  int grid_scale = 0;

  static LaunchClass of(const Traced& launch);
  auto operator<=>(const LaunchClass&) const = default;
};

}  // namespace cuwhy::diagnosis
