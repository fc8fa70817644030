#include "diagnosis/messages/outbox.hpp"

#include <unistd.h>

#include "diagnosis/messages/socket.hpp"

namespace cuwhy::diagnosis {

Outbox::Outbox(const Path& folder) : socket_(open_socket(folder, connect)), owner_(getpid()) {}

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
  while (socket_ >= 0 && !bytes.empty()) {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
    // It is left open: if the program closed it, the number may now be one of its own files.
    if (sent < 0 && errno != EINTR) socket_ = -1;
  }
}

}  // namespace cuwhy::diagnosis
