#include "exercise/checking/worker.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <utility>

#include "support/fail.hpp"

namespace cuwhy::exercise {
namespace {

using Clock = std::chrono::steady_clock;
using Deadline = std::optional<Clock::time_point>;

// Not standard output, where a kernel's printf goes.
constexpr int channel = STDIN_FILENO;
constexpr std::uint32_t max_parts = 1 << 20;
constexpr std::uint32_t max_part_bytes = 64 * mebibyte;

void put_size(std::string& bytes, std::size_t size) {
  const auto narrow = static_cast<std::uint32_t>(size);
  bytes.append(reinterpret_cast<const char*>(&narrow), sizeof narrow);
}

// A failure shows when the reply is read.
void write_message(int socket, const Message& message) {
  std::string bytes;
  put_size(bytes, message.size());
  for (const auto& part : message) {
    put_size(bytes, part.size());
    bytes += part;
  }
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

bool is_readable(int socket, Clock::time_point deadline) {
  for (pollfd wanted{.fd = socket, .events = POLLIN, .revents = 0};;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    const int ready = poll(&wanted, 1, left > 0 ? static_cast<int>(left) : 0);
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool read_bytes(int socket, void* into, std::size_t size, Deadline deadline) {
  for (std::size_t done = 0; done < size;) {
    if (deadline && !is_readable(socket, *deadline)) return false;
    const ssize_t got = read(socket, static_cast<char*>(into) + done, size - done);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return true;
}

std::optional<Message> read_message(int socket, Deadline deadline) {
  std::uint32_t size = 0;
  if (!read_bytes(socket, &size, sizeof size, deadline) || size == 0 || size > max_parts) return {};
  Message message(size);
  for (auto& part : message) {
    if (!read_bytes(socket, &size, sizeof size, deadline) || size > max_part_bytes) return {};
    part.resize(size);
    if (!read_bytes(socket, part.data(), size, deadline)) return {};
  }
  return message;
}

Message answer_or_excuse(const std::function<Message(const Message&)>& answer,
                         const Message& request) {
  try {
    return answer(request);
  } catch (const Unavailable& obstacle) {
    return {"unavailable", std::to_string(static_cast<int>(obstacle.obstacle())),
            obstacle.what() + std::strlen(Unavailable(obstacle.obstacle()).what())};
  } catch (const std::exception& error) {
    return {"error", error.what()};
  }
}

}  // namespace

Worker::Worker(const Path& program) {
  if (!exists(program)) throw Unavailable(Obstacle::not_built);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail("cannot make a socket: {}", std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], channel);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  // In a group of its own, so that Ctrl-C cannot look like a fault of the kernel.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = program;
  const std::array<char*, 2> argv{name.data(), nullptr};
  const int refused = posix_spawn(&process_, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (refused == 0) return;
  close(socket_);
  fail("cannot start {}: {}", name, std::strerror(refused));
}

void Worker::send(const Message& request) const { write_message(socket_, request); }

Message Worker::receive(std::chrono::seconds patience) {
  if (process_ == 0) return {"ended", "0"};
  if (auto reply = read_message(socket_, Clock::now() + patience)) return std::move(*reply);
  return {"ended", std::to_string(stop({}))};
}

// Returns the signal that ended the process, or 0.
int Worker::stop(std::chrono::seconds patience) {
  if (process_ == 0) return 0;
  shutdown(socket_, SHUT_WR);
  const auto deadline = Clock::now() + patience;
  while (read_message(socket_, deadline)) {
  }
  kill(process_, SIGKILL);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  close(std::exchange(socket_, -1));
  process_ = 0;
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

int serve(const std::function<Message(const Message&)>& answer) {
  while (const auto request = read_message(channel, {}))
    write_message(channel, answer_or_excuse(answer, *request));
  return 0;
}

void reply_and_exit(const Message& reply) {
  write_message(channel, reply);
  _exit(0);
}

}  // namespace cuwhy::exercise
