#include "measurement/file_format.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/json.hpp"
#include "support/text.hpp"

namespace cuwhy {
namespace {

constexpr std::array<std::string_view, 4> event_kinds{"call", "kernel", "copy", "fill"};

// Counts are written as integers, so that they read as counts.
Json number(double value) {
  if (value == std::floor(value) && std::abs(value) < 9e15) return static_cast<std::int64_t>(value);
  return value;
}

// A sweep repeats the same machine code, so each listing is stored once and runs refer to it.
Json write_code(const KernelCode& kernel, Json& listings) {
  Json listing = {{"name", kernel.name}, {"instructions", Json::array()}};
  Json counts = {{"listing", 0}, {"warps", Json::array()}, {"threads", Json::array()}};
  for (const auto& instruction : kernel.instructions) {
    listing["instructions"].push_back({instruction.offset, instruction.line, instruction.text});
    counts["warps"].push_back(instruction.warps);
    counts["threads"].push_back(instruction.threads);
  }
  const auto known = std::ranges::find(listings, listing);
  counts["listing"] = known - listings.begin();
  if (known == listings.end()) listings.push_back(listing);
  return counts;
}

Json write_run(const Run& run, Json& listings) {
  Json json = {{"variant", run.variant}, {"values", Json::object()}};
  for (const auto& [name, samples] : run.values) {
    Json& value = json["values"][name];
    for (const double sample : samples) value.push_back(number(sample));
    if (samples.size() == 1) value = number(samples[0]);
  }
  for (const auto& event : run.timeline) {
    json["timeline"].push_back({event_kinds.at(static_cast<std::size_t>(event.kind)), event.name,
                                event.start, event.end, event.bytes, event.stream});
  }
  for (const auto& kernel : run.code) json["code"].push_back(write_code(kernel, listings));
  if (!run.sm_blocks.empty()) json["sm_blocks"] = run.sm_blocks;
  if (!run.labels.empty()) json["labels"] = run.labels;
  for (const auto& line : run.lines) {
    Json row = {line.file, line.number, line.text, line.loop_depth, line.opcodes};
    if (!line.executed.empty()) row.insert(row.end(), {line.executed, line.wasted});
    json["lines"].push_back(row);
  }
  return json;
}

std::int64_t whole(const Json& json) {
  constexpr std::int64_t limit = std::int64_t{1} << 53;
  if (!json.is_number_integer() || json < 0 || json > limit) {
    fail("`{}` should be a whole number from 0 to 2^53", dump_json(json).substr(0, 40));
  }
  return json;
}

const Json& list(const Json& json, const char* key) {
  static const Json none = Json::array();
  if (!json.contains(key)) return none;
  if (!json[key].is_array()) fail("`{}` should be a list", key);
  return json[key];
}

Setting read_setting(const Json& json) {
  Setting setting;
  for (const auto& [name, value] : json.get_ref<const Json::object_t&>())
    setting[name] = whole(value);
  return setting;
}

Event read_event(const Json& row) {
  const auto* kind = std::ranges::find(event_kinds, row.at(0).get<std::string>());
  if (kind == event_kinds.end()) fail("a timeline has an unknown kind of event");
  Event event{.kind = static_cast<Event::Kind>(kind - event_kinds.begin()),
              .name = row.at(1),
              .start = whole(row.at(2)),
              .end = whole(row.at(3)),
              .bytes = whole(row.at(4)),
              .stream = whole(row.at(5))};
  if (event.end < event.start) fail("an event ends before it starts");
  return event;
}

KernelCode read_code(const Json& counts, const Json& listings) {
  const Json& listing = listings.at(static_cast<std::size_t>(whole(counts.at("listing"))));
  KernelCode kernel{.name = listing.at("name"), .instructions = {}};
  for (const auto& row : list(listing, "instructions")) {
    const auto index = kernel.instructions.size();
    kernel.instructions.push_back({.text = row.at(2),
                                   .offset = whole(row.at(0)),
                                   .line = whole(row.at(1)),
                                   .warps = whole(counts.at("warps").at(index)),
                                   .threads = whole(counts.at("threads").at(index))});
    if (kernel.instructions.back().text.size() > 256) fail("an instruction is over 256 bytes long");
  }
  return kernel;
}

SourceLine read_line(const Json& row) {
  SourceLine line{.file = row.at(0),
                  .number = whole(row.at(1)),
                  .text = row.at(2),
                  .loop_depth = whole(row.at(3)),
                  .opcodes = row.at(4)};
  for (std::size_t i = 0; row.size() > 5 && i < line.opcodes.size(); ++i) {
    line.executed.push_back(whole(row.at(5).at(i)));
    line.wasted.push_back(whole(row.at(6).at(i)));
  }
  return line;
}

Run read_run(const Json& json, const Json& listings) {
  Run run;
  run.variant = json.at("variant");
  for (const auto& [name, value] : json.at("values").get_ref<const Json::object_t&>()) {
    if (value.empty()) fail("`{}.{}` has no samples", run.variant, name);
    for (const auto& sample : value) run.values[name].push_back(sample);
  }
  for (const auto& row : list(json, "timeline")) run.timeline.push_back(read_event(row));
  for (const auto& counts : list(json, "code")) run.code.push_back(read_code(counts, listings));
  for (const auto& blocks : list(json, "sm_blocks")) run.sm_blocks.push_back(whole(blocks));
  if (json.contains("labels")) json["labels"].get_to(run.labels);
  for (const auto& row : list(json, "lines")) run.lines.push_back(read_line(row));
  return run;
}

Measurement read_measurement(const Json& json) {
  if (!json.contains("cuwhy_measurement"))
    fail("this is not a file from `cuwhy run -o` or `cuwhy profile -o`");
  if (const auto format = whole(json["cuwhy_measurement"]); format != measurement_format) {
    fail("this file has format {}, and this cuwhy reads format {}. Update cuwhy", format,
         measurement_format);
  }
  const Json& origin = json.at("origin");
  Measurement measurement{.lab = json.at("lab"),
                          .origin = {.gpu = origin.at("gpu"),
                                     .architecture = origin.at("architecture"),
                                     .driver = origin.at("driver"),
                                     .toolkit = origin.at("toolkit"),
                                     .date = origin.at("date"),
                                     .source_hash = origin.at("source_hash"),
                                     .facts = read_setting(origin.at("facts"))},
                          .points = {}};
  for (const auto& entry : list(json, "points")) {
    Point point{.setting = read_setting(entry.at("setting")), .runs = {}};
    for (const auto& run : list(entry, "runs"))
      point.runs.push_back(read_run(run, list(json, "listings")));
    measurement.points.push_back(std::move(point));
  }
  if (measurement.points.empty()) fail("it holds no measured points");
  return measurement;
}

}  // namespace

std::string write_measurement(const Measurement& measurement, std::string_view source) {
  const Origin& origin = measurement.origin;
  Json file = {{"cuwhy_measurement", measurement_format}, {"lab", measurement.lab}};
  if (!source.empty()) file["source"] = source;
  file["origin"] = {{"gpu", origin.gpu},       {"architecture", origin.architecture},
                    {"driver", origin.driver}, {"toolkit", origin.toolkit},
                    {"date", origin.date},     {"source_hash", origin.source_hash},
                    {"facts", origin.facts}};

  Json listings = Json::array();
  Json points = Json::array();
  for (const auto& point : measurement.points) {
    Json runs = Json::array();
    for (const auto& run : point.runs) runs.push_back(write_run(run, listings));
    points.push_back({{"setting", point.setting}, {"runs", std::move(runs)}});
  }
  file["listings"] = std::move(listings);
  file["points"] = std::move(points);
  // Short lines keep the diff of a new recording readable. No string can hold one of these starts,
  // because JSON escapes its quotes.
  std::string text = dump_json(file) + "\n";
  for (const char* start :
       {R"("listings":[)", R"("points":[{)", R"({"setting":{)", R"({"variant":")"})
    text = replace_all(std::move(text), start, fmt::format("\n{}", start));
  return text;
}

Measurement parse_measurement(std::string_view text) {
  if (text.size() > max_measurement_bytes) {
    fail("larger than the limit of {} MiB", max_measurement_bytes / mebibyte);
  }
  return reading_json([&] { return read_measurement(parse_json(plain_text(text))); });
}

}  // namespace cuwhy
