#pragma once

#include <sys/types.h>

#include <mutex>

#include "diagnosis/messages/program_message.hpp"
#include "support/files.hpp"

namespace cuwhy::diagnosis {

/// The program's end of the socket to `cuwhy profile`. Any thread may send.
class Outbox {
 public:
  explicit Outbox(const Path& folder);

  /// Waits while the other end is behind, which bounds the memory. Does nothing once it has gone.
  void send(const ProgramMessage& message);
  void send(std::vector<Traced> records);

  /// False in a forked child, which inherits the socket but must not write to it.
  [[nodiscard]] bool is_ours() const;

 private:
  void write(std::string_view bytes);

  int socket_;
  ino_t inode_;
  pid_t owner_;
  std::mutex lock_;
};

}  // namespace cuwhy::diagnosis
