#include "diagnosis/inject/launch_counter.hpp"

#include <cupti_version.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "measurement/names.hpp"
#include "support/fail.hpp"

namespace cuwhy::diagnosis::inject {
namespace {

using namespace std::chrono_literals;

int open_lock(const Path& file) { return open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600); }

// The largest of CUPTI's libraries. It must be of the same release, and the program may have
// brought its own CUPTI. If it is not beside that one, CUPTI finds it later.
void load_host_library() {
  if (Dl_info cupti{}; dladdr(reinterpret_cast<void*>(&cuptiGetVersion), &cupti) != 0)
    dlopen(Path(cupti.dli_fname).replace_filename("libnvperf_host.so").c_str(), RTLD_LAZY);
}

// CUPTI gives nanoseconds and percentages.
double in_our_unit(double value, Unit unit) {
  if (unit == Unit::seconds) return value / 1e9;
  return unit == Unit::fraction ? value / 100 : value;
}

}  // namespace

LaunchCounter::LaunchCounter(Names counters, const Path& folder)
    : counters_(std::move(counters)),
      turn_(open_lock(folder / "turn")),
      queue_(open_lock(folder / "queue")) {}

void LaunchCounter::load_libraries() {
  loading_ = std::async(std::launch::async, load_host_library);
}

void LaunchCounter::prepare(int device) {
  if (prepared_.contains(device)) return;
  prepared_[device] = std::async(std::launch::async, [device, this] {
    static std::mutex one_at_a_time;
    const std::scoped_lock hold(one_at_a_time);
    const std::string chip = cupti::start_profiling(device);
    return std::make_shared<const cupti::MetricSet>(chip, metrics_for(counters_, chip));
  });
}

void LaunchCounter::before_launch(CUcontext context, int device) {
  try {
    if (context != context_) {
      release();
      prepare(device);
      metrics_ = prepared_[device].get();
      take_turn();
      profiler_.emplace(context);
      context_ = context;
    }
    if (profiler_) profiler_->before_launch(*metrics_);
  } catch (...) {
    release();
    throw;
  }
}

Totals LaunchCounter::after_launch() {
  try {
    const auto values = profiler_ ? profiler_->after_launch(*metrics_) : std::vector<double>{};
    if (values.empty()) fail("CUPTI gave no counters for it");
    Totals named;
    for (std::size_t i = 0; i < values.size(); ++i)
      named[counters_[i]] = in_our_unit(values[i], name_entry(counters_[i]).unit);
    return named;
  } catch (...) {
    release();
    throw;
  }
}

bool LaunchCounter::wanted_elsewhere() const {
  if (context_ == nullptr) return false;
  const bool nobody_waits = flock(queue_, LOCK_EX | LOCK_NB) == 0;
  flock(queue_, LOCK_UN);
  return !nobody_waits;
}

void LaunchCounter::release() {
  profiler_.reset();
  context_ = nullptr;
  flock(turn_, LOCK_UN);
}

void LaunchCounter::take_turn() const {
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  flock(queue_, LOCK_SH);
  bool ours = false;
  while (!(ours = flock(turn_, LOCK_EX | LOCK_NB) == 0) &&
         std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(5ms);
  flock(queue_, LOCK_UN);
  if (!ours) fail("another of the program's processes held the counters");
}

}  // namespace cuwhy::diagnosis::inject
