#include "diagnosis/account/time_account.hpp"

#include <algorithm>

#include "measurement/traced.hpp"

namespace cuwhy::diagnosis {
namespace {

// CUPTI delivers its records in batches, so edges wait here until the earlier ones have surely
// come.
constexpr std::size_t max_waiting_edges = 1 << 19;
constexpr std::size_t max_ranges = 64;
constexpr std::size_t max_sequences = 2000;
// The first few repeats load code and fill caches, so they count as start-up.
constexpr std::int64_t warm_up_repeats = 4;
constexpr std::int64_t most_unsettled_repeats = 64;
constexpr std::int64_t long_gap = 100'000;  // The meanings in profile/profile.cpp state it.

double in_seconds(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e9; }

}  // namespace

TimeAccount::Entry TimeAccount::entry_of(const Event& event) {
  if (event.kind == Event::Kind::kernel) return kernel_time;
  if (event.kind != Event::Kind::call) return transfer_time;
  static constexpr auto calls =
      std::to_array<std::pair<std::string_view, Entry>>({{"Launch", idle_launching},
                                                         {"Synchronize", idle_waiting},
                                                         {"Memcpy", idle_copying},
                                                         {"Memset", idle_launching},
                                                         {counted_call, idle_launching},
                                                         {start_up_call, idle_starting},
                                                         {"cuInit", idle_starting},
                                                         {"DeviceReset", idle_starting},
                                                         {jit_call, idle_loading},
                                                         {loading_call, idle_loading},
                                                         {"ModuleLoad", idle_loading},
                                                         {"LibraryLoad", idle_loading},
                                                         {"GraphInstantiate", idle_loading},
                                                         {"Malloc", idle_allocating},
                                                         {"Alloc", idle_allocating},
                                                         {"Free", idle_allocating},
                                                         {"HostRegister", idle_allocating},
                                                         {"cuMemCreate", idle_allocating},
                                                         {"cuMemMap", idle_allocating}});
  for (const auto& [part, entry] : calls) {
    if (contains(event.name, part)) return entry;
  }
  return idle_in_other_calls;
}

void TimeAccount::add(const Event& event, std::size_t kernel, bool counted) {
  std::size_t id = kernel;
  if (event.kind == Event::Kind::fill) id = fill;
  if (event.kind == Event::Kind::copy) id = contains(event.name, "Hto") ? upload : other_copy;
  if (event.kind == Event::Kind::kernel && kernel >= launches_.size()) launches_.resize(kernel + 1);
  add_edges(event, entry_of(event), id, counted);
}

void TimeAccount::add_range(const Event& range) {
  // Ranges such as "step 1" and "step 2" are one.
  const std::string name(
      trim(range.name.substr(0, range.name.find_last_not_of("0123456789_#:= ") + 1)).substr(0, 80));
  const auto id =
      static_cast<std::size_t>(std::ranges::find(ranges_, name, &Range::name) - ranges_.begin());
  if (id == max_ranges) return;
  if (id == ranges_.size()) ranges_.push_back({.name = name});
  add_edges(range, entries, id);
}

void TimeAccount::add_edges(const Event& event, Entry entry, std::size_t id, bool counted) {
  for (const bool begins : {true, false}) {
    edges_.push_back({begins ? event.start : event.end, static_cast<std::uint16_t>(id),
                      static_cast<std::uint16_t>(event.stream), entry, begins, counted});
  }
  if (edges_.size() >= max_waiting_edges) pass_edges(max_waiting_edges / 2);
}

void TimeAccount::pass_edges(std::size_t count) {
  std::ranges::stable_sort(edges_, [](const Edge& a, const Edge& b) { return a.time < b.time; });
  for (const Edge& edge : std::span(edges_).first(count)) {
    advance_to(edge.time);
    if (edge.entry == entries) {
      pass_range(edge);
      continue;
    }
    if (edge.entry <= transfer_time && edge.begins) work_begins(edge);
    going_on_[edge.entry] += edge.begins ? 1 : -1;
    if (edge.entry > transfer_time || edge.begins) continue;
    at_gap_start_ = ledger_;
    waited_in_gap_ = false;
    if (edge.entry == kernel_time) launch_ends(edge);
  }
  edges_.erase(edges_.begin(), edges_.begin() + static_cast<std::ptrdiff_t>(count));
}

void TimeAccount::launch_ends(const Edge& edge) {
  Launches& launches = launches_[edge.id];
  launches.after_last = ledger_;
  if (++launches.count == 2) launches.after_second = ledger_;
  if (launches.count <= warm_up_repeats ||
      (launches.counted_seen < counted_ && launches.count <= most_unsettled_repeats)) {
    launches.after_settling = ledger_;
    launches.unsettled = launches.count;
  }
  launches.counted_seen = counted_;
  counted_ += edge.counted ? 1 : 0;
}

void TimeAccount::advance_to(std::int64_t time) {
  if (now_ < 0) now_ = time;
  if (time <= now_) return;
  std::size_t entry = 0;
  while (entry < idle_outside && going_on_[entry] <= 0) ++entry;
  ledger_[entry] += time - now_;
  if (entry == kernel_time && going_on_[idle_copying] > 0) copy_wait_ += time - now_;
  waited_in_gap_ |= entry == idle_copying || entry == idle_waiting;
  now_ = time;
}

// A range inside another of its own name is not counted twice.
void TimeAccount::pass_range(const Edge& edge) {
  Range& range = ranges_[edge.id];
  range.count += edge.begins ? 1 : 0;
  if (edge.begins ? range.open++ > 0 : --range.open > 0) return;
  for (std::size_t i = 0; i < entries; ++i)
    range.total[i] += edge.begins ? -ledger_[i] : ledger_[i];
}

void TimeAccount::work_begins(const Edge& edge) {
  if (going_on_[kernel_time] + going_on_[transfer_time] == 0) {
    const auto in_gap = [&](std::size_t entry) { return ledger_[entry] - at_gap_start_[entry]; };
    std::int64_t gap = 0;
    for (std::size_t entry = idle_starting; entry <= idle_outside; ++entry) gap += in_gap(entry);
    if (gap < long_gap) {
      ledger_[waited_in_gap_ ? wait_gaps : launch_gaps] +=
          gap - in_gap(idle_allocating) - in_gap(idle_loading);
    } else {
      ledger_[host_gaps] += in_gap(idle_outside);
      if (edge.entry == transfer_time && edge.id == upload)
        ledger_[upload_gaps] += in_gap(idle_outside);
    }
  }
  if (edge.entry == kernel_time) {
    if (const auto last = last_kernel_.find(edge.stream); last != last_kernel_.end()) {
      const std::pair sequence(last->second, std::size_t{edge.id});
      if (sequences_.size() < max_sequences || sequences_.contains(sequence))
        ++sequences_[sequence];
    }
    last_kernel_[edge.stream] = edge.id;
  } else if (edge.id != fill) {
    last_kernel_.erase(edge.stream);
  }
}

// Of the kernels whose launches are spread over most of the GPU's work, the one with the fewest.
const TimeAccount::Launches* TimeAccount::once_in_each_repeat() const {
  const auto spread = [](const Launches& launches) {
    return launches.count < 3
               ? 0
               : launches.after_last[kernel_time] - launches.after_second[kernel_time];
  };
  std::int64_t widest = 0;
  for (const auto& launches : launches_) widest = std::max(widest, spread(launches));
  // One that ran only three or four times may just have prepared and checked the data.
  const auto rank = [&](const Launches& launches) {
    return std::tuple(launches.count < 5, launches.count, -spread(launches));
  };
  const Launches* best = nullptr;
  for (const auto& launches : launches_) {
    if (10 * spread(launches) > 6 * widest && (best == nullptr || rank(launches) < rank(*best)))
      best = &launches;
  }
  return best;
}

Run TimeAccount::part_from(std::string_view kind, std::string name, const Ledger& from,
                           const Ledger& to) {
  Run run = new_part(kind, std::move(name));
  std::int64_t total = 0;
  for (std::size_t entry = 0; entry < entries; ++entry) {
    run.values[std::string(stretch_names()[entry].name)] = {in_seconds(to[entry] - from[entry])};
    if (entry <= idle_outside) total += to[entry] - from[entry];
  }
  run.values["total_time"] = {in_seconds(total)};
  return run;
}

void TimeAccount::add_stretches(std::vector<Run>& runs) const {
  if (const Launches* launches = once_in_each_repeat(); launches != nullptr) {
    const bool settled = launches->count >= launches->unsettled + 3;
    const std::int64_t early = settled ? launches->unsettled : 2;
    const Ledger& from = settled ? launches->after_settling : launches->after_second;
    Run repeated =
        part_from(part::stretch, std::string(repeated_stretch), from, launches->after_last);
    const auto count = static_cast<double>(launches->count);
    repeated.values["count"] = {count - static_cast<double>(early)};
    const double repeat_time = repeated["total_time"] / repeated["count"];
    // A brief loop after one long kernel is not what the program is for.
    if (count * repeat_time > 0.2 * in_seconds(ledger_[kernel_time])) {
      runs[0].values["repeats"] = {count};
      runs[0].values["repeat_time"] = {repeat_time};
      runs.push_back(part_from(part::stretch, "start-up", {}, from));
      runs.push_back(std::move(repeated));
      runs.push_back(part_from(part::stretch, "end", launches->after_last, ledger_));
      return;
    }
  }
  runs.push_back(part_from(part::stretch, "whole run", {}, ledger_));
}

void TimeAccount::finish(std::vector<Run>& runs,
                         const std::map<std::size_t, std::size_t>& run_of_kernel) {
  pass_edges(edges_.size());
  runs[0].values["copy_wait_time"] = {in_seconds(copy_wait_)};
  add_stretches(runs);
  for (const auto& range : ranges_) {
    runs.push_back(part_from(part::range, range.name, {}, range.total));
    runs.back().values["count"] = {range.count};
  }
  for (const auto& [kernels, count] : sequences_) {
    if (count < 2 || !run_of_kernel.contains(kernels.first) ||
        !run_of_kernel.contains(kernels.second))
      continue;
    runs.push_back(new_part(part::sequence, ""));
    runs.back().values = {{"first", {static_cast<double>(run_of_kernel.at(kernels.first))}},
                          {"second", {static_cast<double>(run_of_kernel.at(kernels.second))}},
                          {"count", {count}}};
  }
}

}  // namespace cuwhy::diagnosis
