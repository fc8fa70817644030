#include "measurement/timeline_values.hpp"

#include <algorithm>

#include "measurement/names.hpp"

namespace cuwhy {
namespace {

void add_call(const Event& call, Totals& values) {
  const auto length = static_cast<double>(call.end - call.start);
  if (contains(call.name, "Memcpy")) values["copy_call_time"] += length;
  if (contains(call.name, "Launch")) values["launch_call_time"] += length;
  if (contains(call.name, "Synchronize")) values["sync_call_time"] += length;
}

void add_gpu_work(const Traced& record, Totals& values) {
  const auto length = static_cast<double>(record.event.end - record.event.start);
  ++values["rows"];
  if (record.event.kind == Event::Kind::kernel) {
    ++values["kernels"];
    values["time"] += length;
    values["registers"] = std::max<double>(values["registers"], record.registers);
  } else if (record.event.kind == Event::Kind::copy) {
    const auto copies = static_cast<double>(record.copies);
    values["copies"] += copies;
    values["copy_time"] += length;
    values["copied_bytes"] += static_cast<double>(record.event.bytes);
    values["pageable_copies"] += record.pageable ? copies : 0;
    values["htoa_copies"] += record.to_array ? copies : 0;
  }
}

}  // namespace

void add_to_totals(const Traced& record, Totals& values) {
  if (record.event.kind == Event::Kind::call) {
    add_call(record.event, values);
  } else {
    add_gpu_work(record, values);
  }
}

Totals timeline_values(std::span<const Traced> records) {
  Totals values;
  for (const auto& entry : value_names()) {
    if (entry.metric.empty() && !entry.patched) values.emplace(entry.name, 0);
  }
  for (const auto& record : records) add_to_totals(record, values);
  std::int64_t busy_until = 0;
  for (const auto& event : to_timeline(records)) {
    values["elapsed"] = std::max(values["elapsed"], static_cast<double>(event.end));
    if (event.kind == Event::Kind::call) continue;
    values["overlap"] +=
        static_cast<double>(std::clamp(busy_until, event.start, event.end) - event.start);
    busy_until = std::max(busy_until, event.end);
  }
  for (auto& [name, value] : values) {
    if (name_entry(name).unit == Unit::seconds) value /= 1e9;
  }
  return values;
}

// The GPU's clock drifts against the CPU's, so GPU work is placed by the call that queued it.
std::span<const Traced> take_run(std::span<const Traced>& rest, CallWindow window) {
  std::size_t first = 0;
  std::size_t end = 0;
  for (; end < rest.size(); ++end) {
    if (rest[end].event.kind != Event::Kind::call) continue;
    if (rest[end].event.start >= window.end) break;
    if (rest[end].event.start < window.start) first = end + 1;
  }
  const auto run = rest.subspan(first, end - first);
  rest = rest.subspan(end);
  return run;
}

std::vector<Event> to_timeline(std::span<const Traced> records) {
  std::vector<Event> timeline;
  for (const auto& record : records) timeline.push_back(record.event);
  std::ranges::stable_sort(timeline, {}, &Event::start);
  const std::int64_t origin = timeline.empty() ? 0 : timeline.front().start;
  std::map<std::int64_t, std::int64_t> streams;
  for (auto& event : timeline) {
    event.start -= origin;
    event.end -= origin;
    if (event.kind != Event::Kind::call)
      event.stream = streams.emplace(event.stream, std::ssize(streams)).first->second;
  }
  return timeline;
}

}  // namespace cuwhy
