#pragma once

#include <future>
#include <optional>

#include "measurement/timeline_values.hpp"
#include "profiler/cupti/range_profiler.hpp"
#include "support/files.hpp"

namespace cuwhy::diagnosis::inject {

/// Counts single launches, in whichever context they are. One thread at a time may use it.
class LaunchCounter {
 public:
  /// The profiled processes take turns at the counters through files in `folder`.
  LaunchCounter(Names counters, const Path& folder);

  /// These begin the slow parts of the set-up on other threads. The first needs no driver.
  void load_libraries();
  void prepare(int device);

  /// Both throw an Error that says why the launch cannot be counted.
  void before_launch(CUcontext context, int device);
  Totals after_launch();

  [[nodiscard]] CUcontext context() const { return context_; }
  [[nodiscard]] bool wanted_elsewhere() const;

  /// Gives the counters up until the next launch.
  void release();

 private:
  void take_turn() const;

  Names counters_;
  int turn_;   ///< Locked by the process that has the counters.
  int queue_;  ///< Locked, shared, by those that wait for them.
  std::future<void> loading_;
  std::map<int, std::shared_future<std::shared_ptr<const cupti::MetricSet>>> prepared_;
  std::shared_ptr<const cupti::MetricSet> metrics_;
  CUcontext context_ = nullptr;
  std::optional<cupti::RangeProfiler> profiler_;
};

}  // namespace cuwhy::diagnosis::inject
