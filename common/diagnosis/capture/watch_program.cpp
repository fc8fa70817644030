#include "diagnosis/capture/watch_program.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <list>
#include <optional>
#include <span>

#include "diagnosis/messages/socket.hpp"
#include "support/process.hpp"

namespace cuwhy::diagnosis {
namespace {

constexpr rlim_t spare_descriptors = 64;

class Watcher {
 public:
  Watcher(const Path& folder, const Receiver& receive)
      : receive_(receive), listener_(open_socket(folder, bind)), signals_(block_signals()) {
    listen(listener_.number(), SOMAXCONN);
  }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher() { sigprocmask(SIG_SETMASK, &blocked_before_, nullptr); }

  Ending run(const Names& command, const Variables& variables) {
    child_ = start_program(command, {.variables = variables, .blocked_signals = blocked_before_});
    // Each process of the program's takes a descriptor of ours. The program keeps its own limit.
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
      files.rlim_cur = files.rlim_max;
      setrlimit(RLIMIT_NOFILE, &files);
      most_connections_ = files.rlim_max - std::min(files.rlim_max / 2, spare_descriptors);
    }
    while (!ending_) serve(-1);
    // A process that outlives the program could talk for ever.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (serve(0) && std::chrono::steady_clock::now() < deadline) {
    }
    return ending_.value_or(Ending{});
  }

 private:
  /// To one of the program's processes.
  struct Connection {
    Descriptor socket;
    std::size_t process;
    std::string unread;

    Connection(int descriptor, std::size_t number) : socket(descriptor), process(number) {}
  };

  // Returns a descriptor from which the signals can be read instead.
  int block_signals() {
    sigset_t watched;
    sigemptyset(&watched);
    for (const int number : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP})
      sigaddset(&watched, number);
    // If this were ignored, the child's status would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, &blocked_before_);
    return signalfd(-1, &watched, SFD_CLOEXEC);
  }

  // Says whether anything happened within the time.
  bool serve(int milliseconds) {
    std::vector<pollfd> files{{signals_.number(), POLLIN, 0}, {listener_.number(), POLLIN, 0}};
    for (const auto& connection : connections_)
      files.push_back({connection.socket.number(), POLLIN, 0});
    const int ready = poll(files.data(), files.size(), milliseconds);
    if (ready < 0 && errno != EINTR) fail("cannot watch the program: {}", std::strerror(errno));
    if (ready <= 0) return false;
    auto connection = connections_.begin();
    for (const auto& file : std::span(files).subspan(2)) {
      connection = file.revents == 0 || read_from(*connection) ? std::next(connection)
                                                               : connections_.erase(connection);
    }
    if (files[1].revents != 0) accept_connection();
    if (files[0].revents != 0) take_signal();
    return true;
  }

  void accept_connection() {
    const int socket = accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC);
    if (socket < 0) {
      // A listener that stayed ready would keep us spinning. Later processes run unmeasured.
      if (errno != EMFILE && errno != ENFILE) return;
      listener_.close();
    } else if (connections_.size() < most_connections_) {
      connections_.emplace_back(socket, processes_++);
      return;
    } else {
      close(socket);
    }
    warn(0,
         "some of the program's processes went unmeasured, because too many ran at once for "
         "`ulimit -n`");
  }

  // Says whether the connection stays open. If not, its process runs on unmeasured.
  bool read_from(Connection& connection) try {
    const ssize_t size = read(connection.socket.number(), buffer_.data(), buffer_.size());
    if (size <= 0) return false;
    connection.unread.append(buffer_.data(), static_cast<std::size_t>(size));
    decode(connection.unread,
           [&](const ProgramMessage& message) { receive_(connection.process, message); });
    return true;
  } catch (const Error& error) {
    warn(connection.process, error.what());
    return false;
  }

  void warn(std::size_t process, const char* what) const {
    receive_(process, {.topic = ProgramMessage::Topic::warning, .labels = {{"what", what}}});
  }

  void take_signal() {
    signalfd_siginfo signal{};
    if (read(signals_.number(), &signal, sizeof signal) <= 0 || ending_) return;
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
  Descriptor listener_;
  Descriptor signals_;
  std::list<Connection> connections_;
  std::size_t most_connections_ = SIZE_MAX;
  std::size_t processes_ = 0;
  std::array<char, 1 << 16> buffer_{};
  pid_t child_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace

Ending watch_program(const Names& command, const Variables& variables, const Path& folder,
                     const Receiver& receive) {
  Variables all = variables;
  all[folder_variable] = folder;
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
