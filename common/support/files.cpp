#include "support/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <utility>

#include "support/fail.hpp"

namespace cuwhy {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void cannot_write(const Path& path) {
  fail("{}: cannot write: {}", path.string(), std::strerror(errno));
}

/// Delays Ctrl-C and the like to the end of the scope.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

/// A file's next contents, on its disk but not yet under its name. Where the file system allows,
/// a draft has no name at all, so that even a killed process leaves nothing behind.
class Draft {
 public:
  explicit Draft(const Path& path)
      : path_(fs::is_symlink(path) ? fs::weakly_canonical(path) : path),
        hidden_(path_.parent_path() /
                fmt::format(".cuwhy-{}-{}", getpid(), static_cast<const void*>(this))),
        replaces_(stat(path_.c_str(), &old_) == 0) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (descriptor_ >= 0) close(descriptor_);
    if (named_) unlink(hidden_.c_str());
  }

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] bool replaces() const { return replaces_; }

  /// A draft with no name holds a descriptor until it is published.
  void fill(std::string_view bytes, Readers readers, bool may_stay_open = true) {
    const Path folder = path_.has_parent_path() ? path_.parent_path() : ".";
    std::error_code told_by_open;
    fs::create_directories(folder, told_by_open);
    const mode_t mode = replaces_ || readers == Readers::owner_only ? 0600 : 0666;
    if (may_stay_open) descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor_ < 0) {
      descriptor_ = open(hidden_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
      if (descriptor_ < 0) cannot_write(path_);
      named_ = true;
    }
    if (replaces_) {
      // A group that we cannot give the file must not pass its rights to ours.
      const bool same_group = fchown(descriptor_, static_cast<uid_t>(-1), old_.st_gid) == 0;
      fchmod(descriptor_, old_.st_mode & (same_group ? 0777U : 0707U));
    }
    while (!bytes.empty()) {
      const auto count = ::write(descriptor_, bytes.data(), bytes.size());
      if (count < 0) cannot_write(path_);
      bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    if (named_ && close(std::exchange(descriptor_, -1)) != 0) cannot_write(path_);
  }

  /// Takes the name unless another file has it.
  bool publish_as_new() {
    if (link_as(path_)) return true;
    if (errno == EEXIST) return false;
    publish_over_old();  // Not every file system has links.
    return true;
  }

  void publish() {
    if (replaces_ || !publish_as_new()) publish_over_old();
  }

 private:
  [[nodiscard]] bool link_as(const Path& name) const {
    const Path own = named_ ? hidden_ : Path(fmt::format("/proc/self/fd/{}", descriptor_));
    return linkat(AT_FDCWD, own.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  void publish_over_old() {
    named_ = named_ || link_as(hidden_);
    if (!named_ || std::rename(hidden_.c_str(), path_.c_str()) != 0) cannot_write(path_);
    named_ = false;
  }

  Path path_;
  Path hidden_;  ///< Its name, when it must have one.
  struct stat old_{};
  bool replaces_;
  int descriptor_ = -1;
  bool named_ = false;
};

// A device, a pipe or /dev/stdout cannot be replaced, only written to.
bool is_stream(const Path& path) {
  const auto status = fs::status(path);
  return fs::exists(status) && (!fs::is_regular_file(status) || path.parent_path() == "/dev" ||
                                path.parent_path() == "/dev/fd");
}

void write_to_stream(const Path& path, std::string_view bytes) {
  std::ofstream stream(path, std::ios::binary);
  if (!(stream << bytes << std::flush)) cannot_write(path);
}

bool already_holds(const Path& path, std::string_view bytes) {
  std::error_code absent;
  return fs::file_size(path, absent) == bytes.size() && access(path.c_str(), R_OK) == 0 &&
         read_file(path, bytes.size()) == bytes;
}

bool can_keep_open(std::size_t files) {
  constexpr rlim_t for_other_uses = 256;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return false;
  if (limit.rlim_cur >= files + for_other_uses) return true;
  limit.rlim_cur = files + for_other_uses;
  return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

}  // namespace

std::string read_file(const Path& path, std::size_t limit) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) fail("{}: cannot read: {}", path.string(), error.message());
  if (size > limit) fail("{}: larger than the limit of {} KiB", path.string(), limit / 1024);
  std::string bytes(static_cast<std::size_t>(size), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail("{}: cannot read: {}", path.string(), std::strerror(errno));
  }
  return bytes;
}

void write_file(const Path& path, std::string_view bytes, Readers readers) {
  if (is_stream(path)) return write_to_stream(path, bytes);
  const HeldSignals held;
  Draft draft(path);
  draft.fill(bytes, readers);
  draft.publish();
}

bool create_file(const Path& path, std::string_view bytes, Readers readers) {
  if (fs::exists(fs::symlink_status(path))) return false;
  const HeldSignals held;
  Draft draft(path);
  draft.fill(bytes, readers);
  return draft.publish_as_new();
}

void FileSet::write(Path path, std::string bytes, Readers readers) {
  written_.push_back({std::move(path), std::move(bytes), readers});
}

void FileSet::remove(Path path) { removed_.push_back(std::move(path)); }

void FileSet::commit() const {
  const bool may_stay_open = can_keep_open(written_.size());
  const HeldSignals held;
  std::deque<Draft> drafts;
  for (const auto& [path, bytes, readers] : written_) {
    if (is_stream(path)) {
      write_to_stream(path, bytes);
    } else if (!already_holds(path, bytes)) {
      drafts.emplace_back(path).fill(bytes, readers, may_stay_open);
    }
  }
  // A new name takes room too, so the new files go first, while they can still be taken back.
  std::vector<Path> created;
  try {
    for (auto& draft : drafts) {
      if (draft.replaces()) continue;
      draft.publish();
      created.push_back(draft.path());
    }
  } catch (const Error&) {
    for (const auto& path : created) unlink(path.c_str());
    throw;
  }
  for (const auto& path : removed_) fs::remove(path);
  for (auto& draft : drafts) {
    if (draft.replaces()) draft.publish();
  }
}

std::vector<Path> list_folder(const Path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<Path> entries{fs::directory_iterator(folder), fs::directory_iterator()};
  std::ranges::sort(entries);
  return entries;
}

Path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fs::temp_directory_path() / "cuwhy-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) cannot_write(pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cuwhy
