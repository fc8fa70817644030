#include "diagnosis/capture/watch_program.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <optional>

#include "diagnosis/messages/socket.hpp"

namespace cuwhy::diagnosis {
namespace {

pid_t spawn(Names command, const Labels& variables, const sigset_t& blocked) {
  Names settings;
  for (const auto& [name, value] : variables) settings.push_back(fmt::format("{}={}", name, value));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains(split(*entry, '=').at(0))) settings.emplace_back(*entry);
  }
  const auto pointers = [](Names& words) {
    std::vector<char*> list;
    for (auto& word : words) list.push_back(word.data());
    list.push_back(nullptr);
    return list;
  };
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int refused = posix_spawnp(&child, command.at(0).c_str(), nullptr, &attributes,
                                   pointers(command).data(), pointers(settings).data());
  posix_spawnattr_destroy(&attributes);
  if (refused != 0) fail("cannot start {}: {}", command[0], std::strerror(refused));
  return child;
}

class Watcher {
 public:
  Watcher(const Path& folder, const Receiver& receive) : receive_(receive) {
    const int door = open_socket(folder, bind);
    listen(door, SOMAXCONN);
    sigset_t watched;
    sigemptyset(&watched);
    for (const int number : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP})
      sigaddset(&watched, number);
    // If this were ignored, the child's status would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, &blocked_before_);
    files_ = {{signalfd(-1, &watched, SFD_CLOEXEC), POLLIN, 0}, {door, POLLIN, 0}};
  }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher() {
    for (const auto& file : files_) close(file.fd);
    sigprocmask(SIG_SETMASK, &blocked_before_, nullptr);
  }

  Ending run(const Names& command, const Labels& variables) {
    child_ = spawn(command, variables, blocked_before_);
    while (!ending_) serve(-1);
    // A process that outlives the program could talk for ever.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (serve(0) && std::chrono::steady_clock::now() < deadline) {
    }
    return ending_.value_or(Ending{});
  }

 private:
  enum Slot : std::size_t { signals, listener, first_process };

  bool serve(int patience) {
    if (poll(files_.data(), files_.size(), patience) <= 0) return false;
    for (std::size_t slot = first_process; slot < files_.size(); ++slot) {
      if (files_[slot].revents != 0) read_from(slot);
    }
    if (files_[listener].revents != 0) {
      files_.push_back({accept4(files_[listener].fd, nullptr, nullptr, SOCK_CLOEXEC), POLLIN, 0});
      unread_.emplace_back();
    }
    if (files_[signals].revents != 0) take_signal();
    return true;
  }

  void read_from(std::size_t slot) {
    const std::size_t process = slot - first_process;
    const ssize_t size = read(files_[slot].fd, buffer_.data(), buffer_.size());
    if (size > 0) {
      unread_[process].append(buffer_.data(), static_cast<std::size_t>(size));
      try {
        decode(unread_[process], [&](const Message& message) { receive_(process, message); });
        return;
      } catch (const Error& error) {
        // The program runs on, unmeasured.
        receive_(process, {.topic = Message::Topic::trouble, .labels = {{"what", error.what()}}});
      }
    }
    close(std::exchange(files_[slot].fd, -1));
    std::string().swap(unread_[process]);
  }

  void take_signal() {
    signalfd_siginfo signal{};
    if (read(files_[signals].fd, &signal, sizeof signal) <= 0 || ending_) return;
    // The terminal has already sent Ctrl-C to the program.
    if (signal.ssi_signo != SIGCHLD && (signal.ssi_code != SI_KERNEL || signal.ssi_signo == SIGHUP))
      kill(child_, static_cast<int>(signal.ssi_signo));
    if (int status = 0; waitpid(child_, &status, WNOHANG) == child_) {
      ending_ = WIFEXITED(status) ? Ending{.status = WEXITSTATUS(status)}
                                  : Ending{.signal = WTERMSIG(status)};
    }
  }

  const Receiver& receive_;
  sigset_t blocked_before_{};
  std::vector<pollfd> files_;
  Names unread_;
  std::array<char, 1 << 16> buffer_{};
  pid_t child_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace

Ending watch_program(const Names& command, const Labels& variables, const Path& folder,
                     const Receiver& receive) {
  Labels all = variables;
  all[variable::folder] = folder;
  return Watcher(folder, receive).run(command, all);
}

int end_likewise(Ending ending) {
  if (ending.signal == 0) return ending.status;
  std::fflush(nullptr);
  // Our core file would replace the program's.
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(ending.signal, SIG_DFL);
  std::raise(ending.signal);
  return 128 + ending.signal;
}

}  // namespace cuwhy::diagnosis
