#include "options/command_line.hpp"

#include <CLI/CLI.hpp>

#include "report/terminal.hpp"
#include "support/fail.hpp"

namespace cuwhy {
namespace {

void describe_in_help(CLI::Option* option, const std::string& help) {
  option->type_name(option->get_positional() ? "" : "VALUE");
  if (help.empty()) option->group("");
}

void require_command(const CLI::App& app, std::string_view word) {
  Names names;
  for (const auto* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (!names.empty() && !word.starts_with('-') && !has(names, word))
    fail("there is no command `{}`. {}", word, suggest(word, names));
}

}  // namespace

void complain(std::string_view message) {
  clear_progress();
  std::fflush(stdout);
  fmt::print(stderr, "{} {}\n", Style::of(stderr).bad("cuwhy:"), printable(message));
}

// Output is buffered, so a full disk may show only now. A script must not take that for success.
int Command::main(int argc, char** argv, const std::string& about,
                  const std::function<void(Command)>& declare) {
  const int status = parse_and_run(argc, argv, about, declare);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  complain("the output could not be written in full. Is the disk full?");
  return bad_input;
}

int Command::parse_and_run(int argc, char** argv, const std::string& about,
                           const std::function<void(Command)>& declare) {
  CLI::App app(about);
  app.set_version_flag("--version", CUWHY_VERSION);
  app.require_subcommand(0, 1);
  Shared shared{[&] {
    fmt::print("{}", app.help());
    return bad_input;
  }};
  try {
    declare({&app, &shared});
    if (argc > 1 && std::string_view(argv[1]) == "help") {
      app.parse(argc > 2 ? Names{"--help", argv[2]} : Names{"--help"});
    }
    if (argc > 1) require_command(app, argv[1]);
    Names* rest = argc > 1 ? shared.verbatim[argv[1]] : nullptr;
    char** const end = argv + argc;
    char** const dashes = rest != nullptr ? std::find(argv, end, std::string_view("--")) : end;
    app.parse(static_cast<int>(dashes - argv), argv);
    if (dashes != end) rest->insert(rest->end(), dashes + 1, end);
    return shared.chosen();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? success : bad_input;
  } catch (const Unavailable& obstacle) {
    complain(fmt::format("cannot measure: {}.\n{}", obstacle.what(),
                         wrap(obstacle.fix(), Style::of(stderr).width)));
    return not_measured;
  } catch (const std::exception& error) {
    complain(error.what());
    return bad_input;
  }
}

Command Command::subcommand(const std::string& name, const std::string& about) const {
  return {app_->add_subcommand(name, about), shared_};
}

const Command& Command::flag(const std::string& name, bool& value, const std::string& help) const {
  app_->add_flag(name, value, help);
  return *this;
}

const Command& Command::option(const std::string& name, std::string& value,
                               const std::string& help) const {
  describe_in_help(app_->add_option(name, value, help)->capture_default_str(), help);
  return *this;
}

const Command& Command::option(const std::string& name, Names& values,
                               const std::string& help) const {
  describe_in_help(app_->add_option(name, values, help)->allow_extra_args(!name.starts_with('-')),
                   help);
  return *this;
}

const Command& Command::verbatim(const std::string& name, Names& values,
                                 const std::string& help) const {
  shared_->verbatim[app_->get_name()] = &values;
  // Even with no `--`, options after the first of these words belong to them, and not to cuwhy.
  app_->positionals_at_end();
  return option(name, values, help);
}

const Command& Command::required() const {
  app_->get_options().back()->required();
  return *this;
}

void Command::action(std::function<int()> run) const {
  app_->callback([shared = shared_, run = std::move(run)] { shared->chosen = run; });
}

}  // namespace cuwhy
