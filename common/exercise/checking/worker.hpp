#pragma once

#include <chrono>
#include <functional>

#include "support/process.hpp"

namespace cuwhy::exercise {

/// A request to a Worker, or its reply: a word for its kind, then its parts, which may hold any
/// bytes.
using WorkerMessage = std::vector<std::string>;

/// A child process that answers requests, and whose death harms nobody else.
class Worker {
 public:
  /// Throws Unavailable if there is no such program.
  explicit Worker(const Path& program);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { stop(std::chrono::seconds(2)); }

  void send(const WorkerMessage& request) const;

  /// The next reply. If the process dies or keeps silent instead, it is {"ended", SIGNAL}.
  WorkerMessage receive(std::chrono::seconds timeout);

  WorkerMessage ask(const WorkerMessage& request, std::chrono::seconds timeout) {
    send(request);
    return receive(timeout);
  }

 private:
  int stop(std::chrono::seconds timeout);

  int process_ = 0;
  Descriptor socket_{-1};
};

/// The child's side: answers requests until the parent leaves. An Error becomes the reply
/// {"error", WHY}, and Unavailable becomes {"unavailable", JSON}.
int serve(const std::function<WorkerMessage(const WorkerMessage&)>& answer);

/// For a child that cannot go on: replies, and ends with no clean-up.
[[noreturn]] void reply_and_exit(const WorkerMessage& reply);

}  // namespace cuwhy::exercise
