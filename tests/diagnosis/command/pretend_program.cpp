// pretend-program LAUNCHES [SIGNAL]: talks to `cuwhy profile` as an injected program would.

#include <chrono>
#include <csignal>
#include <cstdio>
#include <utility>

#include "../messages.hpp"
#include "diagnosis/messages/outbox.hpp"

int main(int argc, char** argv) try {
  using namespace cuwhy::diagnosis::tests;
  const char* folder = std::getenv(cuwhy::diagnosis::variable::folder);
  if (folder == nullptr || argc < 2) return 2;
  cuwhy::diagnosis::Outbox outbox(folder);
  outbox.send(gpu_message());
  const std::int64_t now =
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  const long launches = std::stol(argv[1]);
  std::vector<cuwhy::Traced> batch;
  for (long i = 0; i < launches; ++i) {
    batch.push_back(call_record("cudaLaunchKernel", now + i * 5000, 4000));
    batch.push_back(kernel_record("tiny", now + i * 5000 + 4000, 2000));
    if (batch.size() >= 1000 || i + 1 == launches) outbox.send(std::exchange(batch, {}));
  }
  if (argc > 2) std::raise(std::stoi(argv[2]));
  outbox.send({.topic = cuwhy::diagnosis::Message::Topic::goodbye});
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
