// profile and compare: the commands for the user's own program.

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstring>

#include "cli/commands.hpp"
#include "course/running/lab_program.hpp"
#include "diagnosis/capture/profile_builder.hpp"
#include "diagnosis/views/perfetto.hpp"
#include "diagnosis/views/profile_report.hpp"
#include "measurement/file_format.hpp"
#include "support/fail.hpp"
#include "support/process.hpp"

namespace cuwhy::cli {
namespace {

constexpr std::size_t usual_launches = 2;
// A replay that has to save the GPU's memory to the host takes seconds.
constexpr const char* usual_patience = "30";
constexpr std::size_t max_launches = 32;
constexpr std::size_t max_events = 50'000;

struct ProfileRequest {
  Names command;
  Names kernels;
  Names rules;
  std::string launches;
  std::string events;
  std::string output;
  std::string perfetto;
  std::string load;
  bool details = false;
  bool json = false;
};

struct CompareRequest {
  std::string a;
  std::string b;
  Names lab_folders;
  Names rules;
  bool json = false;
};

std::size_t number_up_to(std::size_t most, const std::string& text, std::string_view option) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || *end != '\0' || value > most)
    fail("{} should be a whole number from 0 to {}", option, most);
  return value;
}

diagnosis::Rules rules_with(const Names& files) {
  diagnosis::Rules rules = diagnosis::Rules::built_in();
  for (const auto& file : files) {
    const std::string text = read_file(file, mebibyte);
    at_place(file, [&] { rules.add(text); });
  }
  return rules;
}

std::string book_folder() {
  for (const auto* place : {"share/cuwhy/book", "book"}) {
    if (const Path book = program_folder().parent_path() / place; exists(book / "index.html"))
      return book;
  }
  return "";
}

// Opened before the program starts, so that a bad name does not waste the run. The old contents
// stay until there is something to write.
class OutputFile {
 public:
  explicit OutputFile(std::string name) : name_(std::move(name)) {
    if (name_.empty()) return;
    is_new_ = !exists(std::filesystem::symlink_status(name_));
    open("ae");
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (file_ != nullptr) std::fclose(file_);
    if (is_new_ && !begun_) std::remove(name_.c_str());
  }

  explicit operator bool() const { return !name_.empty(); }

  void write(std::string_view bytes) {
    if (!std::exchange(begun_, true)) open("we");
    std::fwrite(bytes.data(), 1, bytes.size(), file_);
  }

  void check() const {
    if (file_ != nullptr && (std::fflush(file_) != 0 || std::ferror(file_) != 0)) cannot_write();
  }

 private:
  void open(const char* mode) {
    std::FILE* file = std::fopen(name_.c_str(), mode);
    if (file == nullptr) cannot_write();
    if (file_ != nullptr) std::fclose(file_);
    file_ = file;
  }
  [[noreturn]] void cannot_write() const {
    fail("{}: cannot write: {}", name_, std::strerror(errno));
  }

  std::string name_;
  std::FILE* file_ = nullptr;
  bool is_new_ = false;
  bool begun_ = false;
};

struct Profiled {
  std::optional<Measurement> profile;  ///< None if the program never started CUDA.
  diagnosis::Ending ending;
};

Profiled run_profiled(const ProfileRequest& request, const diagnosis::Rules& rules,
                      const std::function<void(const Event&)>& on_event) {
  const bool usual = request.launches.empty();
  const std::size_t launches =
      usual ? usual_launches : number_up_to(max_launches, request.launches, "--launches");
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const TemporaryFolder folder;
  diagnosis::ProfileBuilder builder(
      {.kept_events = request.events.empty() ? max_events
                                             : number_up_to(max_events, request.events, "--events"),
       .started = std::chrono::nanoseconds(now).count(),
       .kernels = request.kernels,
       .on_event = on_event});
  const Path library = program_folder().parent_path() / "lib/cuwhy/libcuwhy-inject.so";
  if (!exists(library)) throw Unavailable(Obstacle::not_built, ", and nor is the profiler");
  const diagnosis::Labels variables{
      {"CUDA_INJECTION64_PATH", library},
      {diagnosis::variable::counters, join(rules.counters(), "\n")},
      {diagnosis::variable::kernels, join(request.kernels, "\n")},
      // No rule judges them, and a framework launches scores.
      {diagnosis::variable::once, usual ? join(rules.tuned, "\n") : ""},
      {diagnosis::variable::patience, usual ? usual_patience : "0"},
      {diagnosis::variable::launches, std::to_string(launches)}};
  const diagnosis::Ending ending =
      diagnosis::watch_program(request.command, variables, folder.path(),
                               [&](std::size_t process, const diagnosis::Message& message) {
                                 builder.add(process, message);
                               });
  if (!builder.saw_cuda()) return {.profile = {}, .ending = ending};
  return {.profile = builder.finish(request.command, ending), .ending = ending};
}

void show(const ProfileRequest& request, const Measurement& profile,
          const diagnosis::Rules& rules) {
  const diagnosis::Diagnosis diagnosis = diagnosis::diagnose(profile, rules);
  const bool live = request.load.empty();
  if (request.json) {
    // The program's last line may have no end.
    fmt::print("{}{}\n", live ? "\n" : "", diagnosis::profile_json(profile, diagnosis));
    return;
  }
  Document document = diagnosis::profile_document(profile, diagnosis);
  if (request.details)
    std::ranges::move(diagnosis::kernels_document(profile, rules), std::back_inserter(document));
  std::FILE* stream = live ? stderr : stdout;
  fmt::print(stream, "{}{}", live ? "\n" : "",
             document_text(document, Style::of(stream), book_folder()));
}

void check_request(const ProfileRequest& request) {
  if (request.command.empty() == request.load.empty())
    fail("name a program, as in `cuwhy profile -- ./app`, or else a file with --load");
  if (!request.load.empty()) {
    if (!request.kernels.empty() || !request.launches.empty() || !request.events.empty())
      fail(
          "--kernel, --launches and --events choose what to measure, so leave them out with "
          "--load");
    return;
  }
  const std::string& program = request.command[0];
  if (!exists(Path(program))) return;
  if (program.ends_with(".json")) fail("to read a saved profile, write `--load {}`", program);
  if (!contains(program, "/") && !find_on_path(program))
    fail("{0} is not on the PATH. For the one in this folder, write ./{0}", program);
}

void explain_no_cuda(const ProfileRequest& request) {
  const std::string cause = why_no_gpu();
  complain(fmt::format("{} never started CUDA, so there is nothing to show or save. {}",
                       request.command[0],
                       cause.empty() ? "This machine's GPU is in order."
                                     : fmt::format("On this machine {}: see `cuwhy doctor`. --load "
                                                   "reads a profile that was saved on another.",
                                                   cause)));
  if (request.json) fmt::print("\n{{\"gpu\":null,\"findings\":[]}}\n");
}

// A saved profile has the counters of the rules that it was made with.
void name_missing_counters(const Measurement& profile, const diagnosis::Rules& rules) {
  const auto kernels = diagnosis::parts_of(profile, diagnosis::part::kernel);
  const auto counted = std::ranges::find_if(
      kernels, [](const Run* run) { return run->values.contains("counted_time"); });
  if (counted == kernels.end()) return;
  Names missing = rules.counters();
  std::erase_if(missing, [&](const auto& name) { return (*counted)->values.contains(name); });
  if (!missing.empty())
    complain(
        fmt::format("this profile lacks {}, so some rules could not be applied. Run the program "
                    "again with them",
                    join(missing)));
}

diagnosis::Ending profile(const ProfileRequest& request) {
  check_request(request);
  const diagnosis::Rules rules = rules_with(request.rules);
  OutputFile output(request.output);
  OutputFile trace(request.perfetto);
  std::optional<diagnosis::PerfettoWriter> perfetto;
  const auto on_event = [&](const Event& event) {
    if (trace && !perfetto) perfetto.emplace([&](std::string_view bytes) { trace.write(bytes); });
    if (perfetto) perfetto->add(event);
  };

  const auto [measured, ending] =
      request.load.empty() ? run_profiled(request, rules, on_event)
                           : Profiled{load_measurement(request.load, diagnosis::parse_profile), {}};
  if (!measured) {
    explain_no_cuda(request);
    return ending;
  }
  if (!request.load.empty())
    std::ranges::for_each(diagnosis::program_of(*measured).timeline, on_event);
  if (perfetto) perfetto->finish();
  if (output) output.write(write_measurement(*measured));
  show(request, *measured, rules);
  name_missing_counters(*measured, rules);
  for (const auto& wanted : request.kernels) {
    if (std::ranges::none_of(diagnosis::parts_of(*measured, diagnosis::part::kernel),
                             [&](const Run* run) { return contains(run->variant, wanted); }))
      complain(fmt::format("no kernel with `{}` in its name ran", wanted));
  }
  output.check();
  trace.check();
  return ending;
}

// FILE, FILE:KERNEL or LAB:VARIANT.
diagnosis::Side side_of(const std::string& operand, const Names& lab_folders) {
  const bool whole = exists(Path(operand));
  const std::string source = whole ? operand : operand.substr(0, operand.find(':'));
  diagnosis::Side side{.title = operand,
                       .measurement = {},
                       .only = operand.substr(std::min(source.size() + 1, operand.size()))};
  if (!exists(Path(source))) {
    if (course::Course course = course::open_course(lab_folders);
        course.offers(source) ||
        (!side.only.empty() && source.find_first_of("./") == std::string::npos)) {
      const course::Lab& lab = course.lab(source);
      side.measurement = lab.recording();
      const Setting shown = lab.manifest.settings({}, false).at(0);
      std::erase_if(side.measurement.points,
                    [&](const Point& point) { return point.setting != shown; });
      side.title += " (recorded)";
      return side;
    }
  }
  side.measurement = load_measurement(source);
  return side;
}

int compare_profiles(const CompareRequest& request) {
  const diagnosis::Rules rules = rules_with(request.rules);
  const diagnosis::Side a = side_of(request.a, request.lab_folders);
  const diagnosis::Side b = side_of(request.b, request.lab_folders);
  const diagnosis::Comparison comparison = diagnosis::compare(a, b, rules);
  fmt::print("{}", request.json ? diagnosis::comparison_json(a, b, comparison) + "\n"
                                : document_text(diagnosis::comparison_document(a, b, comparison),
                                                Style::of(stdout), book_folder()));
  return success;
}

constexpr const char* rules_help = "A file of your own rules, added to the built-in ones";

}  // namespace

void add_profile(const Command& cuwhy) {
  const auto request = std::make_shared<ProfileRequest>();
  cuwhy
      .subcommand("profile",
                  "Measure and diagnose an unmodified program: cuwhy profile -- ./app args")
      .verbatim("program", request->command, "The program and its arguments, after --")
      .option("--kernel", request->kernels, "Count only kernels with this in their name")
      .option("--launches", request->launches,
              "Launches to count of each kernel at each size (2, or 1 in a tuned library); 0 only "
              "traces")
      .option("-o,--output", request->output,
              "Save the measurement, for `cuwhy compare` or the book's viewer")
      .option("--events", request->events,
              "Events of the timeline to keep in that file, if not all up to 50,000")
      .option("--perfetto", request->perfetto, "Save the whole timeline for Perfetto")
      .option("--load", request->load, "Read a saved measurement instead of running a program")
      .option("--rules", request->rules, rules_help)
      .flag("--details", request->details, "Also print every value of every kernel")
      .flag("--json", request->json, "Print JSON, as the last line of standard output")
      .action([request] { return diagnosis::end_likewise(profile(*request)); });
}

void add_compare(const Command& cuwhy) {
  const auto request = std::make_shared<CompareRequest>();
  const Command command =
      cuwhy.subcommand("compare", "Say why one measurement is slower than another");
  course::declare_lab_folders(command, request->lab_folders);
  command.option("a", request->a, "A file from `cuwhy profile -o`, or FILE:KERNEL, or LAB:VARIANT")
      .required()
      .option("b", request->b, "Another")
      .required()
      .option("--rules", request->rules, rules_help)
      .flag("--json", request->json, "Print JSON")
      .action([request] { return compare_profiles(*request); });
}

}  // namespace cuwhy::cli
