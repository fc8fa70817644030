#include "diagnosis/views/perfetto.hpp"

#include <array>

#include "support/json.hpp"

namespace cuwhy::diagnosis {
namespace {

constexpr int cpu = 1;
constexpr int gpu = 2;

std::string naming(std::string_view what, int process, std::int64_t track, std::string_view name) {
  return fmt::format(R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":"{}"}}}})",
                     what, process, track, name);
}

}  // namespace

PerfettoWriter::PerfettoWriter(std::function<void(std::string_view)> write)
    : write_(std::move(write)) {
  write_(fmt::format("{{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{},\n{}",
                     naming("process", cpu, 0, "CPU"), naming("process", gpu, 0, "GPU")));
}

void PerfettoWriter::add(const Event& event) {
  static constexpr std::array categories{"call", "kernel", "copy", "fill"};
  const int process = event.kind == Event::Kind::call ? cpu : gpu;
  // Perfetto wants a track's number to be its own, across processes too.
  const std::int64_t track = 2 * event.stream + process + 10;
  if (named_tracks_.emplace(process, track).second)
    write_(",\n" +
           naming("thread", process, track,
                  fmt::format("{} {}", process == cpu ? "Thread" : "Stream", event.stream + 1)));
  const std::int64_t length = event.end - event.start;
  write_(fmt::format(
      ",\n"
      R"({{"ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{}.{:03},"dur":{}.{:03}{}}})",
      categories.at(static_cast<std::size_t>(event.kind)), dump_json(event.name), process, track,
      event.start / 1000, event.start % 1000, length / 1000, length % 1000,
      event.bytes > 0 ? fmt::format(R"(,"args":{{"bytes":{}}})", event.bytes) : ""));
}

}  // namespace cuwhy::diagnosis
