#include "course/views/measurement_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "course/views/lab_tables.hpp"
#include "report/detail_tables.hpp"

namespace cuwhy::course {
namespace {

constexpr int bar_width = 24;

std::string bar(double value, double largest) {
  static constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const bool visible = value > 0 && std::isfinite(value / largest);
  const auto length = visible ? std::max(1L, std::lround(value / largest * bar_width * 8)) : 0L;
  std::string text;
  for (long i = 0; i < length / 8; ++i) text += "█";
  text += eighths.at(static_cast<std::size_t>(length % 8));
  return text.append(bar_width - display_width(text), ' ');
}

std::string value_bars(const Manifest& lab, const ValueSpec& value, const World& world,
                       const Style& style) {
  std::vector<Quantity> quantities;
  Table table;
  for (const auto& variant : lab.variants) {
    const Quantity& quantity = quantities.emplace_back(world.at(variant.name + "." + value.name));
    table.rows.push_back(
        {variant.name, fmt::format("{:>13}", format_number(quantity.median, value.unit))});
  }
  const double largest = std::ranges::max(quantities, {}, &Quantity::median).median;
  std::string text =
      fmt::format("\n{}\n{}", style.bold(value.name), style.dim(style.paragraph(value.meaning, 2)));
  const Names lines = table.aligned(" ");
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double median = quantities[i].median;
    const std::string ratio = i == 0 ? "" : format_ratio(median, quantities[0].median);
    const std::string drawn = bar(median, largest);
    const auto line = fmt::format("{}  {} {}", lines[i],
                                  style.accent(ratio.empty() ? trim(drawn) : drawn), ratio);
    text += fmt::format("  {}\n", trim(line));
  }
  return text;
}

std::string table_text(std::string_view title, const Table& table, const Style& style) {
  std::string text = fmt::format("\n{}\n", style.bold(printable(title)));
  for (const auto& line : table.aligned("  ")) text += fmt::format("  {}\n", printable(line));
  return text;
}

}  // namespace

std::string measurement_text(const Manifest& lab, const Measurement& measurement, bool live,
                             const Style& style) {
  std::string text = style.bold(style.paragraph(fmt::format("{}: {}", lab.name, lab.title)));
  const std::string origin = style.paragraph(describe_origin(measurement.origin, live));
  text += live ? style.good(origin) : style.unsure(origin);
  const bool sweep = measurement.points.size() > 1;
  if (!sweep) {
    text += style.paragraph(fmt::format("At {}. Ratios are against `{}`.",
                                        format_setting(measurement.points[0].setting),
                                        lab.variants[0].name));
  }
  text += "\n";
  for (const auto& variant : lab.variants)
    text += style.paragraph(fmt::format("{}: {}", variant.name, variant.meaning), 2);

  if (!sweep) {
    const World world = world_at(lab, measurement, measurement.points[0].setting);
    for (const auto& value : lab.values) text += value_bars(lab, value, world, style);
    return text;
  }
  for (const auto& value : lab.values) {
    Names names;
    for (const auto& variant : lab.variants) names.push_back(variant.name + "." + value.name);
    Table table = sweep_table(lab, measurement, names);
    std::ranges::copy(lab.variant_names(), table.rows[0].end() - std::ssize(names));
    text += table_text(value.name, table, style);
  }
  return text;
}

std::string details_text(const Point& point, const Style& style) {
  std::string text;
  for (const auto& run : point.runs) {
    for (const auto& kernel : run.code)
      text += table_text(fmt::format("{}: machine code of {}", run.variant, kernel.name),
                         code_table(kernel), style);
    if (!run.timeline.empty())
      text += table_text(run.variant + ": timeline", timeline_table(run.timeline), style);
    if (!run.sm_blocks.empty())
      text += table_text(run.variant + ": blocks per SM", sm_table(run.sm_blocks), style);
  }
  return text;
}

}  // namespace cuwhy::course
