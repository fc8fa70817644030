#pragma once

#include "diagnosis/capture/source_lines.hpp"
#include "diagnosis/capture/timeline_summary.hpp"
#include "diagnosis/capture/watch_program.hpp"

namespace cuwhy::diagnosis {

/// Turns a program's messages into a profile. Its memory does not grow with the program's length.
class ProfileBuilder {
 public:
  struct Options {
    std::size_t kept_events = 50'000;
    std::int64_t started = 0;  ///< On the messages' clock.
    Names kernels{};           ///< Those that were asked for, if not all.
    /// Is given every event, in nanoseconds since `started`.
    std::function<void(const Event&)> on_event{};
  };

  explicit ProfileBuilder(Options options)
      : options_(std::move(options)), summary_(options_.kept_events) {}

  void add(std::size_t number, const Message& message);
  [[nodiscard]] bool saw_cuda() const { return !processes_.empty(); }
  Measurement finish(const Names& command, Ending ending);

 private:
  struct Process {
    Pauses pauses;
    std::set<std::uint32_t> replayed;  ///< Launches that the trace cannot time.
    std::set<std::int64_t> contexts_made;
    std::set<std::string> devices;
    std::string counting;
    bool said_goodbye = false;
  };
  /// The launches of one LaunchClass.
  struct Pool {
    Traced longest;
    double launches = 0;
    double in_graphs = 0;
    double seconds = 0;
    double squares = 0;
    std::vector<double> times;  ///< Of every `stride`th launch that was not replayed.
    std::size_t traced = 0;
    std::size_t stride = 1;
    std::vector<Message> counted;
    std::string why_uncounted;
  };

  void add_event(std::size_t number, Traced record, bool replayed);
  void add_launch(const Traced& launch, bool replayed);
  void add_context(Process& process, const Message& message);
  void add_counted(std::size_t number, const Message& message);
  void add_failure(const Message& message);
  void add_trouble(const Message& message);
  Pool& pool_of(const Traced& launch);
  std::int64_t lane_of(std::size_t number, const Traced& record);
  [[nodiscard]] Run kernel_run(const std::string& name, const Pool& pool) const;
  [[nodiscard]] std::string why_uncounted(const std::string& name, const Pool& pool) const;
  [[nodiscard]] Names gaps() const;

  Options options_;
  TimelineSummary summary_;
  SourceFinder sources_;
  Origin origin_;
  std::map<std::size_t, Process> processes_;
  std::map<LaunchClass, Pool> pools_;
  std::map<std::string, Message> described_;
  std::map<std::pair<std::string, std::uint32_t>, Run> failures_;
  std::map<std::pair<std::size_t, std::int64_t>, std::int64_t> threads_;
  std::map<std::pair<std::size_t, std::int64_t>, std::int64_t> streams_;
  Names troubles_;
  std::string obstacle_;
  std::size_t unfinished_ = 0;
};

}  // namespace cuwhy::diagnosis
