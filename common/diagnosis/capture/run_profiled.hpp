#pragma once

#include <optional>

#include "diagnosis/capture/watch_program.hpp"
#include "diagnosis/findings/rules.hpp"

namespace cuwhy::diagnosis {

constexpr std::size_t max_counted_sets = 32;
constexpr std::size_t max_kept_events = 50'000;

struct ProfileOptions {
  Names command{};
  Names kernels{};                    ///< Parts of the names of those to count; none means all.
  std::optional<std::size_t> sets{};  ///< How many times to count each kernel, if not the usual.
  bool may_replay = true;
  std::size_t kept_events = max_kept_events;
  std::function<void(const Event&)> on_event{};
};

struct Profiled {
  std::optional<Measurement> profile;  ///< None if the program never started CUDA.
  Ending ending;
};

/// Runs a program with the profiler's library inside it, and reads the counters that the rules
/// need.
Profiled run_profiled(const ProfileOptions& options, const Rules& rules);

}  // namespace cuwhy::diagnosis
