#pragma once

#include <array>

#include "diagnosis/profile/profile.hpp"

namespace cuwhy::diagnosis {

/// Gives every moment of a run to one thing: what the GPU did, or else what the CPU did meanwhile.
/// It also finds the part of the run that repeats. Events may come somewhat out of order, and its
/// memory does not grow with their number.
class TimeAccount {
 public:
  /// `kernel` numbers the kind of launch from 0, if the event is one. A `counted` launch leaves the
  /// GPU idle for a moment, so the repeated part begins after those if it can.
  void add(const Event& event, std::size_t kernel = 0, bool counted = false);
  void add_range(const Event& range);

  /// Adds stretches, ranges and sequences to a profile's runs, and values to the first of them.
  /// `run_of_kernel` gives the index of each kernel's run; without it, there are no sequences.
  void finish(std::vector<Run>& runs, const std::map<std::size_t, std::size_t>& run_of_kernel = {});

 private:
  /// In the order of stretch_names(). Where several things go on at once, the first is charged.
  enum Entry : std::uint8_t {
    kernel_time,
    transfer_time,
    idle_starting,
    idle_loading,
    idle_allocating,
    idle_launching,
    idle_copying,
    idle_waiting,
    idle_in_other_calls,
    idle_outside,
    // These divide the idle time in another way.
    launch_gaps,
    wait_gaps,
    host_gaps,
    upload_gaps,
    entries,
  };
  /// Nanoseconds since the start. The difference of two covers the time between them.
  using Ledger = std::array<std::int64_t, entries>;

  /// The start or the end of an event.
  struct Edge {
    std::int64_t time;
    std::uint16_t id;  ///< Of a kernel or range; for a transfer, a TransferKind.
    std::uint16_t stream;
    Entry entry;  ///< `entries` for a range.
    bool begins;
    bool counted;
  };
  enum TransferKind : std::uint16_t { fill, upload, other_copy };

  /// How the ledger stood when some of a kernel's launches ended.
  struct Launches {
    std::int64_t count = 0;
    Ledger after_second{};
    Ledger after_settling{};     ///< After the first few, and any early ones that were counted.
    std::int64_t unsettled = 0;  ///< How many those were.
    std::int64_t counted_seen = 0;
    Ledger after_last{};
  };
  struct Range {
    std::string name;
    int open = 0;
    double count = 0;
    Ledger total{};
  };

  static Entry entry_of(const Event& event);
  static Run part_from(std::string_view kind, std::string name, const Ledger& from,
                       const Ledger& to);
  void add_edges(const Event& event, Entry entry, std::size_t id, bool counted = false);
  void pass_edges(std::size_t count);
  void advance_to(std::int64_t time);
  void pass_range(const Edge& edge);
  void launch_ends(const Edge& edge);
  void work_begins(const Edge& edge);
  [[nodiscard]] const Launches* once_in_each_repeat() const;
  void add_stretches(std::vector<Run>& runs) const;

  std::vector<Edge> edges_;  ///< Those that are not yet in the ledger.
  std::int64_t now_ = -1;
  std::array<int, idle_outside> going_on_{};
  Ledger ledger_{};
  std::int64_t copy_wait_ = 0;
  std::int64_t counted_ = 0;

  Ledger at_gap_start_{};
  bool waited_in_gap_ = false;

  std::vector<Launches> launches_;
  std::vector<Range> ranges_;
  std::map<std::uint16_t, std::size_t> last_kernel_;  ///< By stream, unless a copy came after it.
  std::map<std::pair<std::size_t, std::size_t>, double> sequences_;
};

}  // namespace cuwhy::diagnosis
