#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "support/text.hpp"

namespace CLI {
class App;
}

namespace cuwhy {

enum ExitStatus { success = 0, marks_missed = 1, bad_input = 2, not_measured = 3 };

/// Wraps the parts of CLI11 that the commands use, so that only one file compiles its slow header.
class Command {
 public:
  /// Parses the command line as `declare` describes it, and runs the chosen action.
  /// An error becomes a message and an exit status.
  static int main(int argc, char** argv, const std::string& about,
                  const std::function<void(Command)>& declare);

  [[nodiscard]] Command subcommand(const std::string& name, const std::string& about) const;

  const Command& flag(const std::string& name, bool& value, const std::string& help) const;

  /// A name with no dash is a positional argument. With no help, the option is hidden.
  const Command& option(const std::string& name, std::string& value, const std::string& help) const;
  const Command& option(const std::string& name, Names& values, const std::string& help) const;

  /// Takes the words after `--` exactly as they are, where an option would split up `[a,b]`.
  const Command& verbatim(const std::string& name, Names& values, const std::string& help) const;

  /// Applies to the option that was added last.
  const Command& required() const;

  void action(std::function<int()> run) const;

 private:
  struct Shared {
    std::function<int()> chosen;
    std::map<std::string, Names*> verbatim{};  ///< By subcommand.
  };
  static int parse_and_run(int argc, char** argv, const std::string& about,
                           const std::function<void(Command)>& declare);
  Command(CLI::App* app, Shared* shared) : app_(app), shared_(shared) {}

  CLI::App* app_;
  Shared* shared_;
};

/// Prints "cuwhy: message" on standard error.
void complain(std::string_view message);

}  // namespace cuwhy
