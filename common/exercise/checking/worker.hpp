#pragma once

#include <chrono>
#include <functional>

#include "support/files.hpp"
#include "support/text.hpp"

namespace cuwhy::exercise {

/// A request or a reply: a word for its kind, then its parts, which may hold any bytes.
using Message = std::vector<std::string>;

/// A child process that answers requests, and whose death harms nobody else.
class Worker {
 public:
  /// Throws Unavailable if there is no such program.
  explicit Worker(const Path& program);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { stop(std::chrono::seconds(2)); }

  void send(const Message& request) const;

  /// The next reply. If the process dies or keeps silent instead, it is {"ended", SIGNAL}.
  Message receive(std::chrono::seconds patience);

  Message ask(const Message& request, std::chrono::seconds patience) {
    send(request);
    return receive(patience);
  }

 private:
  int stop(std::chrono::seconds patience);

  int process_ = 0;
  int socket_ = -1;
};

/// The child's side: answers requests until the parent leaves. An Error becomes the reply
/// {"error", WHY}, and Unavailable becomes {"unavailable", OBSTACLE, DETAIL}.
int serve(const std::function<Message(const Message&)>& answer);

/// For a child that cannot go on: replies, and ends with no clean-up.
[[noreturn]] void reply_and_exit(const Message& reply);

}  // namespace cuwhy::exercise
