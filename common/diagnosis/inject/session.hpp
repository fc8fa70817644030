#pragma once

#include <atomic>
#include <map>
#include <shared_mutex>

#include "diagnosis/inject/descriptions.hpp"
#include "diagnosis/inject/launch_counter.hpp"
#include "diagnosis/messages/outbox.hpp"

namespace cuwhy::diagnosis::inject {

/// What is done at each event in the profiled process. Any thread may call any of it.
class Session {
 public:
  /// Reads its orders from the environment.
  Session();

  Outbox& outbox() { return outbox_; }
  void complain(std::string_view what);

  void context_wanted(int device);
  void context_created(CUcontext context);
  void context_ending(CUcontext context);
  void module_loaded(std::string_view cubin);

  /// Around any driver call that touches GPU memory. A replay saves and restores that memory, so
  /// no such call may run beside it.
  void work_begins();
  void work_ends();

  void launch_begins(const CUpti_CallbackData& call);
  void launch_ends(const CUpti_CallbackData& call);
  void launch_refused(const CUpti_CallbackData& call, std::uint32_t error);

  void capture_begins() { ++captures_; }
  void capture_ends();

  void flush(bool last);

 private:
  bool is_due(const Launch& launch);
  std::string start_counting(CUcontext context, Traced& launch);
  void finish_counting(Traced launch);
  bool exclude_other_threads(std::chrono::milliseconds patience);
  void report_uncounted(Traced launch, std::string_view why);

  Path folder_;
  Outbox outbox_;
  Names kernels_;
  Names counted_once_;
  int launches_;
  std::chrono::duration<double> patience_;  ///< 0 for no limit.

  std::mutex turnstile_;  ///< Stops a stream of other calls from starving a count.
  std::shared_timed_mutex gate_;
  std::mutex counter_lock_;
  LaunchCounter counter_;
  std::chrono::nanoseconds held_up_{};
  std::atomic<bool> counters_refused_ = false;
  std::atomic<int> captures_ = 0;
  std::atomic<int> modules_ = 0;

  std::mutex notes_lock_;
  std::map<LaunchClass, std::int64_t> seen_;
  std::map<std::string, std::string> library_of_;  ///< For each kernel that has been described.
  std::map<std::string, Totals, std::less<>> code_facts_;
};

}  // namespace cuwhy::diagnosis::inject
