#include "exercise/gpu/sandbox.hpp"

#include <seccomp.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "support/fail.hpp"

namespace cuwhy::exercise {
namespace {

// Enough to compute, and to use the descriptors that are open already.
constexpr const char* allowed_calls[] = {
    "read",          "write",          "sendto",       "close",       "brk",
    "mmap",          "munmap",         "mremap",       "mprotect",    "madvise",
    "futex",         "sched_yield",    "getpid",       "gettid",      "getrandom",
    "clock_gettime", "gettimeofday",   "getrusage",    "times",       "setitimer",
    "rt_sigaction",  "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall",
    "exit",          "exit_group"};

void check_seccomp(int result) {
  if (result < 0)
    fail("the compiler cannot be shut off from your files (seccomp: {})", std::strerror(-result));
}

}  // namespace

// A seccomp filter needs no privilege, and unlike Landlock it exists on a cluster's old Linux.
void enter_sandbox() {
  // Any other call fails as if there were no such file, which does not stop the compiler.
  const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(
      seccomp_init(SCMP_ACT_ERRNO(ENOENT)), seccomp_release);
  check_seccomp(filter ? 0 : -ENOMEM);
  check_seccomp(seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_TSYNC, 1));
  for (const char* call : allowed_calls)
    check_seccomp(
        seccomp_rule_add(filter.get(), SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 0));
  check_seccomp(seccomp_load(filter.get()));
}

}  // namespace cuwhy::exercise
