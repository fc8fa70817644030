// inotify is instant, but hears nothing of a save made on another machine. So the files are also
// read twice a second. Their times are no use: NFS caches them, and only an open refreshes that.

#include "learner/saves.hpp"

#include <fcntl.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <thread>

#include "support/text.hpp"

namespace cuwhy::learner {
namespace {

constexpr std::chrono::milliseconds settling_time{50};

}  // namespace

Saves::Saves(Path folder, std::vector<Path> files)
    : folder_(std::move(folder)),
      files_(std::move(files)),
      known_(files_.size()),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  watch_folder();
  for (std::size_t i = 0; i < files_.size(); ++i) accept(i);
}

Saves::~Saves() { close(events_); }

void Saves::watch_folder() const {
  inotify_add_watch(events_, folder_.c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
}

std::optional<std::string> Saves::content_hash(std::size_t index) const {
  const int file = open(files_[index].c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::string bytes;
  std::array<char, 16384> buffer{};
  for (ssize_t size = 0;
       bytes.size() < mebibyte && (size = read(file, buffer.data(), buffer.size())) > 0;)
    bytes.append(buffer.data(), static_cast<std::size_t>(size));
  close(file);
  return fingerprint(bytes);
}

std::vector<bool> Saves::reported_by_inotify() const {
  std::vector<bool> saved(files_.size());
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(events_, buffer.data(), buffer.size())) > 0;) {
    for (std::size_t at = 0; at < static_cast<std::size_t>(size);) {
      inotify_event event{};
      std::memcpy(&event, &buffer[at], sizeof event);
      at += sizeof event;
      for (std::size_t i = 0; event.len > 0 && i < files_.size(); ++i) {
        if (files_[i].filename() == &buffer[at]) saved[i] = true;
      }
      at += event.len;
    }
  }
  return saved;
}

std::vector<std::size_t> Saves::take() {
  const std::vector<bool> closed = reported_by_inotify();
  const bool poll_all = std::chrono::steady_clock::now() >= next_poll_;
  if (poll_all) {
    next_poll_ = std::chrono::steady_clock::now() + interval;
    watch_folder();  // It may have been deleted and made again.
  }
  std::vector<std::size_t> saved;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (!closed[i] && !poll_all) continue;
    const auto now = content_hash(i);
    if (!now || now == known_[i]) continue;
    if (!closed[i]) {
      // The editor may be half-way through writing it.
      std::this_thread::sleep_for(settling_time);
      if (content_hash(i) != now) continue;
    }
    known_[i] = now;
    saved.push_back(i);
  }
  return saved;
}

}  // namespace cuwhy::learner
