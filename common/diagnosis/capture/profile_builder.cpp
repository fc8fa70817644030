#include "diagnosis/capture/profile_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnosis/profile/profile.hpp"

namespace cuwhy::diagnosis {
namespace {

using Topic = Message::Topic;

constexpr std::size_t max_pools = 1000;
constexpr std::size_t max_name_bytes = 1000;
constexpr std::size_t max_failures = 32;
constexpr std::size_t max_troubles = 8;
constexpr std::size_t max_lanes = 256;
constexpr std::size_t max_times = 32;
constexpr std::size_t kernels_with_lines = 32;

double seconds_of(const Event& event) { return static_cast<double>(event.end - event.start) / 1e9; }

// CUDA and its libraries ask hundreds of questions that take no time.
bool is_trivial(const Event& event) {
  return event.kind == Event::Kind::call && event.end - event.start < 20'000 &&
         contains(event.name, "Get");
}

void add_shape(const LaunchShape& shape, double static_shared_bytes, Run& run) {
  const auto blocks = static_cast<double>(shape.blocks);
  const auto threads = static_cast<double>(shape.block_threads);
  run.values["blocks"].push_back(blocks);
  run.values["block_threads"].push_back(threads);
  run.values["warps"].push_back(blocks * std::ceil(threads / 32));
  run.values["shared_bytes"].push_back(static_shared_bytes +
                                       static_cast<double>(shape.shared_bytes));
}

// A C name has no parameters to read.
void add_parameters(std::string_view signature, Run& run) {
  const auto open = signature.rfind('(');
  if (open == std::string_view::npos) return;
  const auto count = [&](const char* name, std::string_view part) {
    run.values[name] = {static_cast<double>(std::ranges::count_if(
        split(signature.substr(open), ','),
        [&](auto type) { return contains(type, "*") && contains(type, part); }))};
  };
  count("arrays", "");
  count("input_arrays", "const");
  count("float_arrays", "float");
  count("double_arrays", "double");
}

}  // namespace

void ProfileBuilder::add(std::size_t number, const Message& message) {
  Process& process = processes_[number];
  const Traced& record = message.record;
  switch (message.topic) {
    case Topic::event:
      if (record.event.kind == Event::Kind::kernel && process.replayed.contains(record.correlation))
        break;
      add_event(number, record, false);
      break;
    case Topic::gpu:
      add_context(process, message);
      break;
    case Topic::module:
      sources_.add_module(message);
      break;
    case Topic::kernel:
      if (described_.size() < max_pools) described_.emplace(record.event.name, message);
      break;
    case Topic::counting:
      process.counting = record.event.name;
      process.replayed.insert(record.correlation);
      break;
    case Topic::counted:
      add_counted(number, message);
      break;
    case Topic::uncounted:
      process.counting.clear();
      process.replayed.erase(record.correlation);
      pool_of(record).why_uncounted = message.labels.at("why");
      [[fallthrough]];
    case Topic::paused:
      process.pauses.add(record.event.start, record.event.end);
      break;
    case Topic::refused:
    case Topic::faulted:
      add_failure(message);
      break;
    case Topic::trouble:
      add_trouble(message);
      break;
    case Topic::goodbye:
      process.said_goodbye = true;
      break;
  }
}

void ProfileBuilder::add_event(std::size_t number, Traced record, bool replayed) {
  Process& process = processes_[number];
  Event& event = record.event;
  if (event.start == 0 || event.end < event.start) {
    if (event.kind != Event::Kind::call) ++unfinished_;
    return;
  }
  if (is_trivial(event)) return;
  const bool call = event.kind == Event::Kind::call;
  // Whichever call comes first pays for the context.
  const auto made = process.contexts_made.lower_bound(event.start);
  if (call && made != process.contexts_made.end() && *made <= event.end) {
    process.contexts_made.erase(made);
    event.name = start_up_call;
  }
  if (call && process.replayed.contains(record.correlation) && contains(event.name, "Launch"))
    event.name = counted_call;

  const std::int64_t start = process.pauses.without(event.start);
  const std::int64_t length = call && event.name != jit_call
                                  ? process.pauses.without(event.end) - start
                                  : event.end - event.start;
  event.start = std::max<std::int64_t>(start - options_.started, 0);
  event.end = event.start + length;
  event.stream = lane_of(number, record);
  summary_.add(record);
  if (event.kind == Event::Kind::kernel) add_launch(record, replayed);
  if (options_.on_event) options_.on_event(event);
}

std::int64_t ProfileBuilder::lane_of(std::size_t number, const Traced& record) {
  const bool call = record.event.kind == Event::Kind::call;
  auto& lanes = call ? threads_ : streams_;
  const std::pair key(number, call ? std::int64_t{record.thread} : record.event.stream);
  if (lanes.size() == max_lanes && !lanes.contains(key)) return max_lanes;
  return lanes.emplace(key, std::ssize(lanes)).first->second;
}

ProfileBuilder::Pool& ProfileBuilder::pool_of(const Traced& launch) {
  const auto key = LaunchClass::of(launch);
  return pools_.size() < max_pools || pools_.contains(key)
             ? pools_[key]
             : pools_[{.kernel = "all other kernels"}];
}

void ProfileBuilder::add_launch(const Traced& launch, bool replayed) {
  Pool& pool = pool_of(launch);
  const double seconds = seconds_of(launch.event);
  if (pool.launches++ == 0 || seconds > seconds_of(pool.longest.event)) pool.longest = launch;
  pool.in_graphs += launch.in_graph ? 1 : 0;
  pool.seconds += seconds;
  pool.squares += seconds * seconds;
  if (replayed || pool.traced++ % pool.stride != 0) return;
  pool.times.push_back(seconds);
  if (pool.times.size() < max_times) return;
  for (std::size_t i = 0; i < max_times / 2; ++i) pool.times[i] = pool.times[2 * i];
  pool.times.resize(max_times / 2);
  pool.stride *= 2;
}

void ProfileBuilder::add_context(Process& process, const Message& message) {
  process.contexts_made.insert(message.record.event.start);
  summary_.add_value("contexts", 1);
  if (!process.devices.insert(message.record.event.name).second)
    summary_.add_value("remade_contexts", 1);
  const Labels& labels = message.labels;
  if (!origin_.gpu.empty()) {
    if (labels.at("gpu") != origin_.gpu)
      add_trouble(
          {.labels = {
               {"what", "the program uses GPUs of several kinds, and findings assume the first"}}});
    return;
  }
  origin_ = {.gpu = labels.at("gpu"),
             .architecture = labels.at("architecture"),
             .driver = labels.at("driver"),
             .toolkit = labels.at("toolkit"),
             .date = labels.at("date"),
             .source_hash = "",
             .facts = {}};
  for (const auto& [name, value] : message.values) origin_.facts[name] = std::llround(value);
}

// The pause is cut out, all but one run of the kernel.
void ProfileBuilder::add_counted(std::size_t number, const Message& message) {
  Process& process = processes_[number];
  Traced launch = message.record;
  const std::int64_t length = std::llround(message.values.at("counted_time") * 1e9);
  launch.event.start = std::max(launch.event.start, launch.event.end - length);
  launch.event.end = launch.event.start + length;
  process.counting.clear();
  process.pauses.add(message.record.event.start, launch.event.start);
  summary_.add_value("counted_launches", 1);
  add_event(number, launch, true);
  if (auto& counted = pool_of(launch).counted; counted.size() < max_times)
    counted.push_back(message);
}

void ProfileBuilder::add_failure(const Message& message) {
  const Traced& record = message.record;
  const bool refused = message.topic == Topic::refused;
  // After a fault every launch fails, through no fault of its own.
  if ((refused && is_fault(record.error)) || failures_.size() >= max_failures) return;
  const auto [entry, is_new] =
      failures_.try_emplace({record.event.name, record.error},
                            new_part(refused ? part::refusal : part::fault, record.event.name));
  Run& run = entry->second;
  if (is_new) {
    run.labels["error"] = message.labels.at("error");
    run.values["count"] = {0};
    if (refused) add_shape(record.shape, 0, run);
  }
  ++run.values["count"][0];
}

void ProfileBuilder::add_trouble(const Message& message) {
  std::string text = message.labels.at("what");
  if (const auto fix = message.labels.find("fix"); fix != message.labels.end()) {
    obstacle_ = message.labels.at("obstacle");
    text =
        fmt::format("No counters were read, so the findings come from the timeline alone: {}. {}",
                    text, fix->second);
  } else {
    text = fmt::format("The profiler met trouble: {}.", text);
  }
  if (troubles_.size() < max_troubles && !has(troubles_, text)) troubles_.push_back(text);
}

std::string ProfileBuilder::why_uncounted(const std::string& name, const Pool& pool) const {
  if (!is_chosen(name, options_.kernels)) return std::string(not_chosen);
  if (!obstacle_.empty()) return "the counters could not be read";
  if (!pool.why_uncounted.empty()) return pool.why_uncounted;
  if (pool.in_graphs > 0) return "it ran in a graph, whose kernels cannot be replayed one by one";
  if (!described_.contains(name))
    return "it was launched from the GPU, or by a call that is not watched";
  return "none of its launches was picked for counting";
}

Run ProfileBuilder::kernel_run(const std::string& name, const Pool& pool) const {
  Run run = new_part(part::kernel, name.substr(0, max_name_bytes));
  run.values = {{"count", {pool.launches}}, {"total_time", {pool.seconds}}};
  double static_shared_bytes = 0;
  if (const auto found = described_.find(name); found != described_.end()) {
    for (const auto& [key, value] : found->second.values) run.values[key] = {value};
    if (const auto shared = run.values.extract("shared_bytes"))
      static_shared_bytes = shared.mapped()[0];
    add_parameters(found->second.labels.at("signature"), run);
    if (const auto& library = found->second.labels.at("library"); !library.empty())
      run.labels["library"] = library;
  }

  // The launch that a moment of the kernel's time most likely falls in is this long.
  const double typical = pool.squares / std::max(pool.seconds, 1e-12);
  const auto distance = [&](const Message& launch) {
    return std::abs(std::log((launch.values.at("counted_time") + 5e-6) / (typical + 5e-6)));
  };
  auto counted = pool.counted;
  std::ranges::stable_sort(counted, {}, distance);
  if (counted.empty()) {
    run.labels["uncounted"] = why_uncounted(name, pool);
  } else if (distance(counted[0]) > std::log(4)) {
    run.labels["uncounted"] =
        "the launches that were counted are unlike those that took the time. A larger --launches "
        "counts later ones";
    counted.clear();
  }
  if (counted.empty()) add_shape(pool.longest.shape, 0, run);
  for (const auto& launch : counted) {
    add_shape(launch.record.shape, static_shared_bytes, run);
    for (const auto& [key, value] : launch.values) run.values[key].push_back(value);
  }
  if (!pool.times.empty()) {
    run.values["time"] = pool.times;
  } else {
    for (const auto& launch : pool.counted)
      run.values["time"].push_back(launch.values.at("counted_time"));
  }
  return run;
}

Names ProfileBuilder::gaps() const {
  Names gaps = troubles_;
  std::size_t cut_short = 0;
  for (const auto& [number, process] : processes_) {
    cut_short += process.said_goodbye ? 0 : 1;
    if (process.counting.empty()) continue;
    gaps.push_back(fmt::format(
        "The program ended while `{}` was being counted. A kernel that waits for the CPU or for "
        "another kernel cannot be replayed: leave it out with --kernel, or use --launches 0.",
        short_name(process.counting)));
  }
  if (cut_short > 0)
    gaps.push_back(
        fmt::format("The last moments may be missing for {} of the processes, which ended without "
                    "warning or still ran.",
                    cut_short));
  if (unfinished_ > 0)
    gaps.push_back(fmt::format("No time is known for {} of GPU work that had not finished.",
                               counted(unfinished_, "piece")));
  if (sources_.lacks_disassembler())
    gaps.emplace_back("Source lines need nvdisasm, which is not on the PATH.");
  return gaps;
}

Measurement ProfileBuilder::finish(const Names& command, Ending ending) {
  for (const auto& entry : processes_)
    summary_.add_value("paused_time", static_cast<double>(entry.second.pauses.total()));
  summary_.add_value("processes", static_cast<double>(processes_.size()));
  std::vector<Run> runs = summary_.runs();

  std::vector<std::pair<const std::string*, const Pool*>> by_time;
  for (const auto& [key, pool] : pools_) {
    if (pool.launches > 0) by_time.emplace_back(&key.kernel, &pool);
  }
  std::ranges::stable_sort(by_time, std::greater(),
                           [](const auto& entry) { return entry.second->seconds; });
  for (std::size_t rank = 0; const auto& [name, pool] : by_time) {
    runs.push_back(kernel_run(*name, *pool));
    if (rank++ < kernels_with_lines && described_.contains(*name))
      runs.back().lines = sources_.lines_of(described_.at(*name).labels.at("symbol"));
  }
  for (const auto& entry : failures_) runs.push_back(entry.second);

  Labels& labels = runs[0].labels;
  labels["command"] = join(command, " ").substr(0, max_name_bytes);
  labels["ending"] = ending.signal != 0 ? fmt::format("was ended by signal {}", ending.signal)
                                        : fmt::format("exited with status {}", ending.status);
  if (const Names missing = gaps(); !missing.empty()) labels["gaps"] = join(missing, "\n");
  if (!obstacle_.empty()) labels["obstacle"] = obstacle_;
  return {.lab = "", .origin = origin_, .points = {{.setting = {}, .runs = std::move(runs)}}};
}

}  // namespace cuwhy::diagnosis
