#include "report/detail_tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace cuwhy {

std::string describe_origin(const Origin& origin, bool live) {
  return fmt::format("{} on {}, {}, CUDA {}", live ? "Measured live" : "Recorded", origin.gpu,
                     origin.date, origin.toolkit);
}

std::string format_ratio(double value, double base) {
  if (!(value > 0 && base > 0) || !std::isfinite(value / base)) return "";
  if (value == base) return "same";
  const std::string factor = format_number(std::max(value / base, base / value));
  if (factor == "1") return "nearly same";
  return (value > base ? "×" : "÷") + factor;
}

std::string format_count(std::int64_t count) { return format_number(static_cast<double>(count)); }

std::string format_nanoseconds(std::int64_t nanoseconds) {
  return format_number(static_cast<double>(nanoseconds) / 1e9, Unit::seconds);
}

Table code_table(const KernelCode& kernel) {
  Table table{{{"instruction", "line", "warps", "lanes"}}};
  for (const auto& [text, offset, line, warps, threads] : kernel.instructions) {
    table.rows.push_back(
        {text.empty() ? fmt::format("at {:#06x}", offset) : text,
         line > 0 ? std::to_string(line) : "", format_count(warps),
         warps > 0 ? format_number(static_cast<double>(threads) / static_cast<double>(warps))
                   : ""});
  }
  return table;
}

Table timeline_table(const std::vector<Event>& timeline) {
  Table table{{{"what", "where", "start", "length", "size"}}};
  for (const auto& event : timeline) {
    table.rows.push_back(
        {event.name, event.kind == Event::Kind::call ? "CPU" : "GPU",
         format_nanoseconds(event.start), format_nanoseconds(event.end - event.start),
         event.bytes > 0 ? format_number(static_cast<double>(event.bytes), Unit::bytes) : ""});
  }
  return table;
}

Table sm_table(const std::vector<std::int64_t>& sm_blocks) {
  std::map<std::int64_t, std::int64_t> sms_with;
  for (const auto blocks : sm_blocks) ++sms_with[blocks];
  Table table{{{"blocks run", "SMs"}}};
  for (const auto& [blocks, sms] : sms_with)
    table.rows.push_back({format_count(blocks), format_count(sms)});
  return table;
}

}  // namespace cuwhy
