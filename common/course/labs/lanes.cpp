#include "course/labs/lanes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

std::size_t cost_of(const LanePattern& pattern, bool on_banks) {
  std::map<std::int64_t, std::set<std::int64_t>> groups;
  for (const auto index : pattern.index)
    groups[on_banks ? index % banks : index / floats_per_sector].insert(index);
  std::size_t deepest = 0;
  for (const auto& group : groups) deepest = std::max(deepest, group.second.size());
  return on_banks ? deepest : groups.size();
}

}  // namespace

std::vector<LanePattern> lane_patterns(const Manifest& lab, World world) {
  std::vector<LanePattern> patterns;
  for (const auto& [variant, rule] : lab.lanes.rules) {
    LanePattern& pattern = patterns.emplace_back(LanePattern{.variant = variant});
    for (std::size_t lane = 0; lane < pattern.index.size(); ++lane) {
      world["lane"] = Quantity::exactly(static_cast<double>(lane));
      const double index = evaluate(rule, world).median;
      if (!(index >= 0 && index < 1e15)) fail("`{}` is no index for lane {}", rule.text, lane);
      pattern.index.at(lane) = static_cast<std::int64_t>(index);
    }
    pattern.cost = cost_of(pattern, lab.lanes.on_banks);
    pattern.measured = world.at(variant + "." + lab.lanes.measured).median;
  }
  return patterns;
}

}  // namespace cuwhy::course
