#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/fail.hpp"

namespace cuwhy {

namespace {

std::vector<char*> c_strings(Names& words) {
  std::vector<char*> list;
  for (auto& word : words) list.push_back(word.data());
  list.push_back(nullptr);
  return list;
}

Names environment_with(const std::map<std::string, std::string>& variables) {
  Names entries;
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains(std::string(split(*entry, '=')[0]))) entries.emplace_back(*entry);
  }
  return entries;
}

}  // namespace

int start_program(const Names& command, const ChildSetup& setup) {
  Names words = command;
  Names environment = environment_with(setup.variables);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [theirs, ours] : setup.streams) {
    if (ours == ChildSetup::discarded) {
      posix_spawn_file_actions_addopen(&actions, theirs, "/dev/null", O_RDWR, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    }
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (setup.blocked_signals) posix_spawnattr_setsigmask(&attributes, &*setup.blocked_signals);
  posix_spawnattr_setflags(&attributes,
                           static_cast<short>((setup.blocked_signals ? POSIX_SPAWN_SETSIGMASK : 0) |
                                              (setup.own_group ? POSIX_SPAWN_SETPGROUP : 0)));
  pid_t child = 0;
  const int refused = posix_spawnp(&child, command.at(0).c_str(), &actions, &attributes,
                                   c_strings(words).data(), c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (refused != 0) fail("cannot start {}: {}", command[0], std::strerror(refused));
  return child;
}

int wait_for(int process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

Finished run_program(const Names& command, Errors errors) {
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) fail("cannot make a pipe: {}", std::strerror(errno));
  Descriptor reader(pipe[0]);
  Descriptor writer(pipe[1]);
  ChildSetup setup{.streams = {{STDOUT_FILENO, writer.number()}}};
  if (errors == Errors::captured) setup.streams[STDERR_FILENO] = writer.number();
  const int child = start_program(command, setup);
  writer.close();

  Finished finished;
  std::array<char, 65536> buffer{};
  for (ssize_t size = 0; (size = read(reader.number(), buffer.data(), buffer.size())) > 0;) {
    finished.output.append(buffer.data(), static_cast<std::size_t>(size));
  }
  reader.close();
  const int status = wait_for(child);
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return finished;
}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) { return is_word(c) || contains("./-+@", {&c, 1}); };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  return "'" + replace_all(std::string(word), "'", R"('\'')") + "'";
}

std::optional<Path> find_on_path(std::string_view program) {
  const char* path = std::getenv("PATH");
  for (const auto folder : split(path != nullptr ? path : "", ':')) {
    if (Path file = Path(folder) / program; access(file.c_str(), X_OK) == 0) return file;
  }
  return std::nullopt;
}

}  // namespace cuwhy
