#include "diagnosis/messages/outbox.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "diagnosis/messages/socket.hpp"

namespace cuwhy::diagnosis {
namespace {

ino_t inode_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

}  // namespace

Outbox::Outbox(const Path& folder)
    : socket_(open_socket(folder, connect)), inode_(inode_of(socket_)), owner_(getpid()) {}

void Outbox::send(const ProgramMessage& message) {
  std::string bytes;
  encode(message, bytes);
  write(bytes);
}

void Outbox::send(std::vector<Traced> records) {
  std::string bytes;
  for (auto& record : records) encode({.record = std::move(record)}, bytes);
  write(bytes);
}

bool Outbox::is_ours() const { return getpid() == owner_; }

void Outbox::write(std::string_view bytes) {
  if (!is_ours()) return;
  const std::scoped_lock hold(lock_);
  // The program may have closed the socket, and been given its number for one of its own.
  if (inode_of(socket_) != inode_) socket_ = -1;
  while (socket_ >= 0 && !bytes.empty()) {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
    if (sent < 0 && errno != EINTR) socket_ = -1;
  }
}

}  // namespace cuwhy::diagnosis
