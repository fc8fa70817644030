#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>
#include <cstring>

#include "diagnosis/messages/program_message.hpp"
#include "support/fail.hpp"
#include "support/files.hpp"

namespace cuwhy::diagnosis {

/// Opens the socket in a profile's private folder, with `bind` or `connect`.
inline int open_socket(const Path& folder, int (*join)(int, const sockaddr*, socklen_t)) {
  const std::string path = folder / socket_name;
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  if (path.size() >= sizeof address.sun_path)
    fail("{}: too long a name for a socket. Set TMPDIR to a shorter folder", path);
  path.copy(address.sun_path, path.size());
  const int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (join(opened, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    fail("{}: {}", path, std::strerror(errno));
  return opened;
}

}  // namespace cuwhy::diagnosis
