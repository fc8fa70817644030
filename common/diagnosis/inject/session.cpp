#include "diagnosis/inject/session.hpp"

#include <unistd.h>

#include <bit>

#include "diagnosis/inject/driver.hpp"
#include "diagnosis/profile/profile.hpp"
#include "profiler/cubin/cubin.hpp"
#include "profiler/cupti/check.hpp"
#include "profiler/cupti/tracer.hpp"

namespace cuwhy::diagnosis::inject {
namespace {

using namespace std::chrono_literals;
using cupti::Tracer;
using Topic = Message::Topic;

constexpr std::size_t max_module_bytes = 8 * mebibyte;
constexpr int max_modules = 256;

// What the calling thread is in the middle of.
struct InProgress {
  Launch launch;
  bool counting = false;
};
thread_local InProgress in_progress;

std::string order(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

Names listed(const char* variable) {
  const std::string text = order(variable);
  Names names;
  for (const auto line : split(text, '\n')) {
    if (!line.empty()) names.emplace_back(line);
  }
  return names;
}

int current_device() {
  CUdevice device = 0;
  CUWHY_DRIVER(cuCtxGetDevice, &device);
  return device;
}

}  // namespace

Session::Session()
    : folder_(order(variable::folder)),
      outbox_(folder_),
      kernels_(listed(variable::kernels)),
      counted_once_(listed(variable::once)),
      launches_(std::stoi(order(variable::launches))),
      patience_(std::stod(order(variable::patience))),
      counter_(listed(variable::counters), folder_) {
  if (launches_ > 0) counter_.load_libraries();
}

void Session::complain(std::string_view what) {
  outbox_.send({.topic = Topic::trouble, .labels = {{"what", std::string(what)}}});
}

void Session::context_wanted(int device) {
  // It is only a head start, so it waits for nobody.
  const std::unique_lock hold(counter_lock_, std::try_to_lock);
  if (hold && launches_ > 0) counter_.prepare(device);
}

void Session::context_created(CUcontext context) {
  std::uint32_t device = 0;
  CUWHY_CUPTI(cuptiGetDeviceId, context, &device);
  Message gpu = describe_gpu(static_cast<int>(device));
  gpu.record.event = {.name = std::to_string(device), .start = Tracer::now()};
  outbox_.send(gpu);
}

void Session::context_ending(CUcontext context) {
  Message pause{.topic = Topic::paused};
  pause.record.event.start = Tracer::now();
  {
    const std::scoped_lock hold(counter_lock_);
    if (counter_.context() == context) counter_.release();
  }
  pause.record.event.end = Tracer::now();
  outbox_.send(pause);
}

void Session::module_loaded(std::string_view cubin) {
  Cubin module = read_cubin(cubin);
  if (module.has_lines && cubin.size() <= max_module_bytes && modules_ < max_modules) {
    const Path file = folder_ / fmt::format("{}-{}.cubin", getpid(), modules_++);
    write_file(file, cubin);
    Message message{.topic = Topic::module, .labels = {{"file", file}}};
    for (const auto& entry : module.functions) message.values[entry.first] = 1;
    outbox_.send(message);
  }
  const std::scoped_lock hold(notes_lock_);
  for (auto& [symbol, facts] : module.functions) code_facts_[symbol] = std::move(facts);
}

void Session::work_begins() {
  const std::scoped_lock in_line(turnstile_);
  gate_.lock_shared();
}

void Session::work_ends() { gate_.unlock_shared(); }

void Session::capture_ends() {
  // A program may try to end a capture that it never began.
  if (--captures_ < 0) ++captures_;
}

void Session::launch_begins(const CUpti_CallbackData& call) {
  in_progress = {.launch = describe_launch(call)};
  Traced& launch = in_progress.launch.record;
  if (is_due(in_progress.launch)) {
    // Asking loads the kernel now, so that its lines are read while the counters are set up.
    describe_kernel(in_progress.launch);
    launch.event.stream = stream_number(in_progress.launch, call);
    const std::string obstacle = start_counting(call.context, launch);
    in_progress.counting = obstacle.empty();
    if (!obstacle.empty()) report_uncounted(launch, obstacle);
  }
  if (!in_progress.counting) work_begins();
}

void Session::launch_ends(const CUpti_CallbackData& call) {
  const Launch& launch = in_progress.launch;
  if (in_progress.counting) {
    finish_counting(launch.record);
  } else {
    work_ends();
  }
  if (*static_cast<const CUresult*>(call.functionReturnValue) != CUDA_SUCCESS) return;
  std::unique_lock hold(notes_lock_);
  if (!library_of_.try_emplace(launch.record.event.name).second) return;
  Totals facts = code_facts_[launch.symbol];
  hold.unlock();
  Message kernel = describe_kernel(launch);
  kernel.values.merge(facts);
  outbox_.send(kernel);
  hold.lock();
  library_of_[launch.record.event.name] = kernel.labels.at("library");
}

void Session::launch_refused(const CUpti_CallbackData& call, std::uint32_t error) {
  Traced launch = describe_launch(call).record;
  launch.error = error;
  outbox_.send(
      {.topic = Topic::refused, .record = launch, .labels = {{"error", describe_error(error)}}});
}

void Session::flush(bool last) {
  if (const std::size_t dropped = cupti::flush_trace(last); dropped > 0)
    complain(fmt::format("CUPTI lost {} of the timeline", counted(dropped, "record")));
  if (last) {
    outbox_.send({.topic = Topic::goodbye});
    return;
  }
  const std::unique_lock hold(counter_lock_, std::try_to_lock);
  if (hold && captures_ == 0 && counter_.wanted_elsewhere() && exclude_other_threads(50ms)) {
    counter_.release();
    gate_.unlock();
  }
}

// The first, second, fourth, eighth and so on, until there have been enough.
bool Session::is_due(const Launch& launch) {
  if (counters_refused_ || captures_ > 0) return false;
  if (!is_chosen(launch.record.event.name, kernels_)) return false;
  const std::scoped_lock hold(notes_lock_);
  const auto number = static_cast<std::uint64_t>(++seen_[LaunchClass::of(launch.record)]);
  if (!std::has_single_bit(number) || std::countr_zero(number) >= launches_) return false;
  const auto known = library_of_.find(launch.record.event.name);
  return number == 1 || known == library_of_.end() ||
         !is_tuned(known->first, known->second, counted_once_);
}

bool Session::exclude_other_threads(std::chrono::milliseconds patience) {
  const std::scoped_lock in_line(turnstile_);
  return gate_.try_lock_for(patience);
}

// Returns what stood in the way, if anything did. Otherwise both locks stay held.
std::string Session::start_counting(CUcontext context, Traced& launch) {
  if (launch.event.name.starts_with("nccl"))
    return "it waits for other GPUs, so it cannot be replayed";
  std::unique_lock counter(counter_lock_);
  if (patience_ > 0s && held_up_ > patience_)
    return fmt::format(
        "counting had already held the program up for {} s. Choose kernels with --kernel, or give "
        "--launches to count them all",
        patience_.count());
  if (!exclude_other_threads(2s)) return "another thread was busy in a CUDA call";
  std::unique_lock gate(gate_, std::adopt_lock);
  if (captures_ > 0) return "a graph was being captured";
  // Earlier work is the program's own time, so the pause begins when that is done.
  const CUresult earlier = CUWHY_DRIVER(cuCtxSynchronize);
  if (earlier != CUDA_SUCCESS) return "an earlier kernel had failed";
  launch.event.start = Tracer::now();
  try {
    outbox_.send({.topic = Topic::counting, .record = launch});
    counter_.before_launch(context, current_device());
  } catch (const Unavailable& obstacle) {
    counters_refused_ = true;
    outbox_.send(
        {.topic = Topic::trouble,
         .labels = {
             {"obstacle", obstacle.name()}, {"what", obstacle.what()}, {"fix", obstacle.fix()}}});
    return obstacle.what();
  } catch (const Error& error) {
    return error.what();
  }
  gate.release();
  counter.release();
  return "";
}

void Session::finish_counting(Traced launch) {
  const std::scoped_lock both(std::adopt_lock, counter_lock_, gate_);
  try {
    Totals values = counter_.after_launch();
    // A replayed kernel's record never gets its times, and would hold back all that follow it.
    cupti::flush_trace(true);
    launch.event.end = Tracer::now();
    held_up_ += std::chrono::nanoseconds(launch.event.end - launch.event.start);
    outbox_.send({.topic = Topic::counted, .record = launch, .values = std::move(values)});
  } catch (const Error& error) {
    report_uncounted(launch, error.what());
  }
}

void Session::report_uncounted(Traced launch, std::string_view why) {
  launch.event.end = Tracer::now();
  if (launch.event.start == 0) launch.event.start = launch.event.end;
  outbox_.send(
      {.topic = Topic::uncounted, .record = launch, .labels = {{"why", std::string(why)}}});
}

}  // namespace cuwhy::diagnosis::inject
