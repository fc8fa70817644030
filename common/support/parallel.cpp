#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace cuwhy {

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  // A container can show far more cores than it may use.
  constexpr std::size_t max_threads = 8;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (std::size_t i = next++; i < count && !failed; i = next++) work(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  {
    const std::size_t cores = std::thread::hardware_concurrency();
    std::vector<std::jthread> threads;
    while (threads.size() + 1 < std::min({count, cores, max_threads})) threads.emplace_back(drain);
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cuwhy
