#pragma once

#include <cuwhy/measurement.hpp>
#include <functional>
#include <set>

#include "support/json.hpp"

namespace cuwhy::diagnosis {

/// Writes events as they come, in the Trace Event format that Perfetto opens.
class PerfettoWriter {
 public:
  explicit PerfettoWriter(std::function<void(std::string_view)> write);

  void add(const Event& event);
  void finish() { write_("\n]}\n"); }

 private:
  void append(const Json& event);

  std::function<void(std::string_view)> write_;
  std::set<std::pair<int, std::int64_t>> named_tracks_;
};

}  // namespace cuwhy::diagnosis
