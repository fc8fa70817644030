#include "course/views/lanes_picture.hpp"

#include <fmt/format.h>

#include <map>

namespace cuwhy::course {
namespace {

using LaneAt = std::map<std::int64_t, std::size_t>;

std::string cell(const LaneAt& lanes, std::int64_t index) {
  const auto found = lanes.find(index);
  if (found == lanes.end()) return "<span></span>";
  return fmt::format(R"(<span data-meaning="Lane {0}: element {1}">{0}</span>)", found->second,
                     format_number(static_cast<double>(index)));
}

std::string on_sectors(const LaneAt& lanes) {
  std::string html;
  std::int64_t last = -1;
  for (const auto& entry : lanes) {
    const std::int64_t sector = entry.first / floats_per_sector;
    if (sector == last) continue;
    html += last >= 0 && sector > last + 1 ? R"(<div class="apart">)" : "<div>";
    for (std::int64_t i = 0; i < floats_per_sector; ++i)
      html += cell(lanes, sector * floats_per_sector + i);
    html += "</div>";
    last = sector;
  }
  return fmt::format(R"(<div class="sectors">{}</div>)", html);
}

std::string on_banks(const LaneAt& lanes) {
  std::array<std::string, banks> columns;
  for (const auto& entry : lanes)
    columns.at(static_cast<std::size_t>(entry.first % banks)) += cell(lanes, entry.first);
  std::string html;
  for (const auto& column : columns) html += fmt::format("<div>{}</div>", column);
  return fmt::format(
      R"(<div class="banks">{}</div><div class="axis"><span>bank 0</span><span>bank 31</span></div>)",
      html);
}

}  // namespace

std::string lanes_html(const LanePattern& pattern, const Manifest& lab) {
  LaneAt lanes;
  for (std::size_t lane = 0; lane < pattern.index.size(); ++lane)
    lanes.emplace(pattern.index.at(lane), lane);
  const bool banked = lab.lanes.on_banks;
  const std::string drawn = banked ? "the fullest bank holds " + counted(pattern.cost, "lane")
                                   : "the lanes touch " + counted(pattern.cost, "sector");
  return fmt::format(
      R"(<figure class="lanes"><figcaption><code>{0}</code>: {1}. The GPU measured <code>{2}</code> )"
      R"(= <strong>{3}</strong>.</figcaption><div role="img" aria-label="{0}: {1}">{4}</div></figure>)",
      pattern.variant, drawn, lab.lanes.measured, format_number(pattern.measured),
      banked ? on_banks(lanes) : on_sectors(lanes));
}

}  // namespace cuwhy::course
