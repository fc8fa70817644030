#include "diagnosis/inject/flush_thread.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>

namespace cuwhy::diagnosis::inject {
namespace {

constexpr long period_ms = 100;
// A crash may have left a lock held, and the program must still die.
constexpr long longest_wait_ms = 3000;

sem_t asked;
sem_t answered;
pid_t owner = 0;
std::atomic<bool> exiting = false;

bool wait_for(sem_t& semaphore, long milliseconds) {
  timespec until{};
  clock_gettime(CLOCK_REALTIME, &until);
  const long nanoseconds = until.tv_nsec + milliseconds * 1'000'000;
  until.tv_sec += nanoseconds / 1'000'000'000;
  until.tv_nsec = nanoseconds % 1'000'000'000;
  while (sem_timedwait(&semaphore, &until) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

// A signal handler may not call CUPTI, so the flushing thread does it.
void flush_and_wait() {
  if (getpid() != owner) return;
  sem_post(&asked);
  wait_for(answered, longest_wait_ms);
}

bool handled_by(int number, void (*handler)(int)) {
  struct sigaction action{};
  return sigaction(number, nullptr, &action) == 0 && action.sa_handler == handler;
}

void on_fatal_signal(int number) {
  // A handler that the program installs later may call this one in passing, and mean to live.
  if (!handled_by(number, on_fatal_signal)) return;
  flush_and_wait();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_exit() {
  exiting = true;
  flush_and_wait();
}

}  // namespace

void keep_flushing(void (*flush)(bool last)) {
  owner = getpid();
  sem_init(&asked, 0, 0);
  sem_init(&answered, 0, 0);

  // The program's signals must never land on our thread.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  std::thread([flush] {
    for (bool done = false; !done;) {
      const bool last = wait_for(asked, period_ms);
      flush(last);
      done = last && exiting;
      if (last) sem_post(&answered);
    }
  }).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);

  std::atexit(on_exit);
  for (const int number :
       {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    if (handled_by(number, SIG_DFL)) std::signal(number, on_fatal_signal);
  }
}

}  // namespace cuwhy::diagnosis::inject
