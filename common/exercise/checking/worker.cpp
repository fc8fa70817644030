#include "exercise/checking/worker.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <utility>

#include "support/obstacle.hpp"

namespace cuwhy::exercise {
namespace {

using Clock = std::chrono::steady_clock;
using Deadline = std::optional<Clock::time_point>;

// The child's end of the socket. It cannot be standard output, where a kernel's printf goes.
constexpr int channel = STDIN_FILENO;
constexpr std::uint32_t max_parts = 1 << 20;
constexpr std::uint32_t max_part_bytes = 64 * mebibyte;

void put_size(std::string& bytes, std::size_t size) {
  const auto narrow = static_cast<std::uint32_t>(size);
  bytes.append(reinterpret_cast<const char*>(&narrow), sizeof narrow);
}

// A failure to send is ignored here: it shows as a missing reply.
void write_message(int socket, const WorkerMessage& message) {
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

std::optional<WorkerMessage> read_message(int socket, Deadline deadline) {
  std::uint32_t size = 0;
  if (!read_bytes(socket, &size, sizeof size, deadline) || size == 0 || size > max_parts) return {};
  WorkerMessage message(size);
  for (auto& part : message) {
    if (!read_bytes(socket, &size, sizeof size, deadline) || size > max_part_bytes) return {};
    part.resize(size);
    if (!read_bytes(socket, part.data(), size, deadline)) return {};
  }
  return message;
}

WorkerMessage answer_or_error(const std::function<WorkerMessage(const WorkerMessage&)>& answer,
                              const WorkerMessage& request) {
  try {
    return answer(request);
  } catch (const Unavailable& obstacle) {
    return {"unavailable", dump_json(obstacle_json(obstacle))};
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
  socket_.reset(ends[0]);
  const Descriptor childs_end(ends[1]);
  // In a group of its own, so that Ctrl-C cannot look like a fault of the kernel.
  process_ = start_program({program}, {.streams = {{channel, childs_end.number()},
                                                   {STDOUT_FILENO, ChildSetup::discarded},
                                                   {STDERR_FILENO, ChildSetup::discarded}},
                                       .own_group = true});
}

void Worker::send(const WorkerMessage& request) const { write_message(socket_.number(), request); }

WorkerMessage Worker::receive(std::chrono::seconds timeout) {
  if (process_ == 0) return {"ended", "0"};
  if (auto reply = read_message(socket_.number(), Clock::now() + timeout)) return std::move(*reply);
  return {"ended", std::to_string(stop({}))};
}

// Returns the signal that ended the process, or 0.
int Worker::stop(std::chrono::seconds timeout) {
  if (process_ == 0) return 0;
  shutdown(socket_.number(), SHUT_WR);
  const auto deadline = Clock::now() + timeout;
  while (read_message(socket_.number(), deadline)) {
  }
  kill(process_, SIGKILL);
  const int status = wait_for(std::exchange(process_, 0));
  socket_.close();
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

int serve(const std::function<WorkerMessage(const WorkerMessage&)>& answer) {
  while (const auto request = read_message(channel, {}))
    write_message(channel, answer_or_error(answer, *request));
  return 0;
}

void reply_and_exit(const WorkerMessage& reply) {
  write_message(channel, reply);
  _exit(0);
}

}  // namespace cuwhy::exercise
