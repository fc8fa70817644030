// pretend-program LAUNCHES [SIGNAL]: talks to `cuwhy profile` as an injected program would.

#include <csignal>
#include <cstdio>
#include <utility>

#include "../messages.hpp"
#include "diagnosis/messages/outbox.hpp"

int main(int argc, char** argv) try {
  using namespace cuwhy::diagnosis::tests;
  const char* folder = std::getenv(cuwhy::diagnosis::folder_variable);
  if (folder == nullptr || argc < 2) return 2;
  cuwhy::diagnosis::Outbox outbox(folder);
  // CUPTI's clock under WSL counts from the machine's start, and not from 1970.
  constexpr std::int64_t now = 7'000'000'000;
  outbox.send({.topic = cuwhy::diagnosis::ProgramMessage::Topic::started,
               .record = call_record("", now, 0)});
  outbox.send(gpu_message());
  const long launches = std::stol(argv[1]);
  std::vector<cuwhy::Traced> batch;
  for (long i = 0; i < launches; ++i) {
    batch.push_back(call_record("cudaLaunchKernel", now + i * 5000, 4000));
    batch.push_back(kernel_record("tiny", now + i * 5000 + 4000, 2000));
    if (batch.size() >= 1000 || i + 1 == launches) outbox.send(std::exchange(batch, {}));
  }
  if (argc > 2) std::raise(std::stoi(argv[2]));
  outbox.send({.topic = cuwhy::diagnosis::ProgramMessage::Topic::finished});
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
