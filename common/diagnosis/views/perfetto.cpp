#include "diagnosis/views/perfetto.hpp"

#include <array>

namespace cuwhy::diagnosis {
namespace {

constexpr int cpu = 1;
constexpr int gpu = 2;

Json naming(const char* what, int process, std::int64_t track, const std::string& name) {
  return {
      {"ph", "M"}, {"name", what}, {"pid", process}, {"tid", track}, {"args", {{"name", name}}}};
}

double microseconds(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }

}  // namespace

PerfettoWriter::PerfettoWriter(std::function<void(std::string_view)> write)
    : write_(std::move(write)) {
  // There may be millions of events, so the list around them is written piece by piece.
  write_("{\"traceEvents\":[\n" + dump_json(naming("process_name", cpu, 0, "CPU")));
  append(naming("process_name", gpu, 0, "GPU"));
}

void PerfettoWriter::append(const Json& event) { write_(",\n" + dump_json(event)); }

void PerfettoWriter::add(const Event& event) {
  static constexpr std::array categories{"call", "kernel", "copy", "fill"};
  const int process = event.kind == Event::Kind::call ? cpu : gpu;
  // Perfetto wants a track's number to be its own, across processes too.
  const std::int64_t track = 2 * event.stream + process + 10;
  if (named_tracks_.emplace(process, track).second)
    append(naming("thread_name", process, track,
                  fmt::format("{} {}", process == cpu ? "Thread" : "Stream", event.stream + 1)));
  Json slice = {{"ph", "X"},
                {"cat", categories.at(static_cast<std::size_t>(event.kind))},
                {"name", event.name},
                {"pid", process},
                {"tid", track},
                {"ts", microseconds(event.start)},
                {"dur", microseconds(event.end - event.start)}};
  if (event.bytes > 0) slice["args"]["bytes"] = event.bytes;
  append(slice);
}

}  // namespace cuwhy::diagnosis
