#pragma once

#include <cupti_activity.h>

#include <vector>

#include "measurement/traced.hpp"

namespace cuwhy::cupti {

/// Records calls, kernels, copies and fills for as long as it lives. Only one may exist.
class Tracer {
 public:
  /// `serial` runs one kernel at a time. It is the only way to time a patched kernel.
  explicit Tracer(bool serial = false);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer();

  static std::int64_t now();

  /// What has finished since the last call, in the order it was asked for. Synchronise first.
  static std::vector<Traced> take();

 private:
  CUpti_ActivityKind kernels_;
};

/// Traces the rest of the process, with the driver's own calls, its compiler and NVTX ranges. Each
/// batch goes to `receive`, on any thread, and nothing is kept.
void trace_process(void (*receive)(std::vector<Traced>));

/// Suspends or resumes the tracing of kernels, which CUPTI cannot do to a patched one.
void trace_kernels(bool on);

/// Each kernel's name and symbol_hash. Demangling costs more than all the rest of a record, and a
/// buffer repeats a few names.
using NameCache = std::map<const char*, std::pair<std::string, std::uint64_t>>;

/// Adds what one of CUPTI's records stands for, if anything.
void add_record(const CUpti_Activity* record, NameCache& names, std::vector<Traced>& records);

/// Delivers what CUPTI holds, and returns how many records it has dropped. With `unfinished`,
/// work that is still running comes too, with an end of 0.
std::size_t flush_trace(bool unfinished);

/// `scale<2>(float*)` for a C++ symbol; any other is its own signature.
std::string kernel_signature(const char* mangled);

std::uint64_t symbol_hash(const char* mangled);

/// `void scale<2>(float*)` in its mangled form gives `scale<2>`.
std::string kernel_name(const char* mangled);

}  // namespace cuwhy::cupti
