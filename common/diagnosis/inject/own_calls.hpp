#pragma once

#include "measurement/traced.hpp"

namespace cuwhy::diagnosis::inject {

/// While one lives, the CUDA calls that this thread makes are the profiler's. CUPTI traces them
/// like any other, so they have to be taken out again.
class OwnCalls {
 public:
  OwnCalls();
  OwnCalls(const OwnCalls&) = delete;
  OwnCalls& operator=(const OwnCalls&) = delete;
  ~OwnCalls();

  static void remove_from(std::vector<Traced>& records);

 private:
  std::int64_t start_ = 0;  ///< 0 inside another of these.
};

}  // namespace cuwhy::diagnosis::inject
