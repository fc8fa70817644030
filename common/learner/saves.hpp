#pragma once

#include <chrono>
#include <optional>

#include "support/files.hpp"

namespace cuwhy::learner {

/// Notices when files of one folder are saved, in place or by rename, here or on another machine.
class Saves {
 public:
  /// The longest that a caller should sleep between calls of take().
  static constexpr std::chrono::milliseconds interval{500};

  Saves(Path folder, std::vector<Path> files);
  Saves(const Saves&) = delete;
  Saves& operator=(const Saves&) = delete;
  ~Saves();

  /// Becomes readable as soon as this machine saves something; -1 if Linux has no watch to spare.
  [[nodiscard]] int descriptor() const { return events_; }

  /// The indexes of the files that were saved since the last call.
  std::vector<std::size_t> take();

  /// Takes the file as it is now to be known already.
  void accept(std::size_t index) { known_[index] = content_hash(index); }

 private:
  [[nodiscard]] std::optional<std::string> content_hash(std::size_t index) const;
  [[nodiscard]] std::vector<bool> reported_by_inotify() const;
  void watch_folder() const;

  Path folder_;
  std::vector<Path> files_;
  std::vector<std::optional<std::string>> known_;
  int events_;
  std::chrono::steady_clock::time_point next_poll_;
};

}  // namespace cuwhy::learner
