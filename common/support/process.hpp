#pragma once

#include <csignal>
#include <map>
#include <optional>
#include <string>

#include "support/files.hpp"
#include "support/text.hpp"

namespace cuwhy {

/// An open file, pipe or socket, closed at the end of the scope.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  void close();

  /// Closes it, and takes charge of another.
  void reset(int number) {
    close();
    number_ = number;
  }

 private:
  int number_;
};

/// How a child differs from this process.
struct ChildSetup {
  /// As a value of `streams`, stands for /dev/null.
  static constexpr int discarded = -1;

  std::map<int, int> streams{};  ///< For a descriptor of the child's, ours that it is joined to.
  std::map<std::string, std::string> variables{};  ///< Added to the environment.
  std::optional<sigset_t> blocked_signals{};
  bool own_group = false;  ///< So that Ctrl-C does not reach it.
};

/// Starts a program, with no shell, and returns its process id. Throws if it cannot be started.
int start_program(const Names& command, const ChildSetup& setup = {});

/// Waits for a child to end, and returns the status as `waitpid` gives it.
int wait_for(int process);

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended the program.
  std::string output;
};

enum class Errors { shown, captured };

/// Runs a program, with no shell, and collects its standard output.
Finished run_program(const Names& command, Errors errors = Errors::shown);

/// The word as a user must type it in a shell: in quotes, if it has a space or the like.
std::string shell_word(std::string_view word);

std::optional<Path> find_on_path(std::string_view program);

}  // namespace cuwhy
