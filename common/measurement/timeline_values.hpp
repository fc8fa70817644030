#pragma once

#include <span>

#include "measurement/traced.hpp"

namespace cuwhy {

using Totals = std::map<std::string, double, std::less<>>;

/// Adds one record to the values that are plain sums. Times are added in nanoseconds.
void add_to_totals(const Traced& record, Totals& values);

/// The value of each name in the table that comes from a timeline, for one run's records.
Totals timeline_values(std::span<const Traced> records);

/// When the CPU began and finished asking for one run's work.
struct CallWindow {
  std::int64_t start;
  std::int64_t end;
};

/// Takes one run off the front of records that are in the order in which they were asked for.
std::span<const Traced> take_run(std::span<const Traced>& rest, CallWindow window);

/// The records as a timeline that starts at 0, with streams numbered in order of first use.
std::vector<Event> to_timeline(std::span<const Traced> records);

}  // namespace cuwhy
