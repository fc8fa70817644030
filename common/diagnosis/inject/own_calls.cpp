#include "diagnosis/inject/own_calls.hpp"

#include <cupti.h>
#include <pthread.h>

#include <mutex>

namespace cuwhy::diagnosis::inject {
namespace {

struct OwnSpans {
  std::mutex lock;
  std::map<std::pair<std::uint32_t, std::int64_t>, std::int64_t> ends;  ///< By thread and start.
};

OwnSpans& own_spans() {
  // Never destroyed, because CUPTI's thread may deliver while the program exits.
  static auto* const spans = new OwnSpans;
  return *spans;
}

thread_local int own_depth = 0;

// As CUPTI numbers threads.
std::uint32_t this_thread() { return static_cast<std::uint32_t>(pthread_self()); }

std::int64_t cupti_time() {
  std::uint64_t time = 0;
  cuptiGetTimestamp(&time);
  return static_cast<std::int64_t>(time);
}

}  // namespace

OwnCalls::OwnCalls() {
  if (own_depth++ > 0) return;
  start_ = cupti_time();
  const std::scoped_lock hold(own_spans().lock);
  own_spans().ends[{this_thread(), start_}] = INT64_MAX;
}

OwnCalls::~OwnCalls() {
  if (--own_depth > 0) return;
  const std::int64_t end = cupti_time();
  const std::scoped_lock hold(own_spans().lock);
  own_spans().ends.find({this_thread(), start_})->second = end;
}

void OwnCalls::remove_from(std::vector<Traced>& records) {
  const std::scoped_lock hold(own_spans().lock);
  const auto& ends = own_spans().ends;
  std::erase_if(records, [&](const Traced& record) {
    const Event& event = record.event;
    // We make the driver load a kernel a moment early, but the program would have paid for that.
    if (event.kind != Event::Kind::call || event.name == jit_call || event.name == loading_call)
      return false;
    const auto later = ends.upper_bound({record.thread, event.start});
    if (later == ends.begin()) return false;
    const auto& [thread_and_start, end] = *std::prev(later);
    return thread_and_start.first == record.thread && event.end <= end;
  });
}

}  // namespace cuwhy::diagnosis::inject
