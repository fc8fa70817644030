#include "exercise/judging/verdict.hpp"

#include <fmt/format.h>

namespace cuwhy::exercise {

std::vector<GoalVerdict> judge_goals(const Exercise& exercise, const Counts& starter,
                                     const Counts& yours) {
  std::vector<GoalVerdict> goals;
  goals.reserve(exercise.goals.size());
  for (const auto& goal : exercise.goals) goals.push_back({goal.claim.text, goal.text, true, ""});
  for (std::size_t at = 0; at < exercise.settings.size(); ++at) {
    World world = world_of(exercise.settings[at]);
    for (std::size_t i = 0; i < exercise.values.size(); ++i) {
      const std::string& name = exercise.values[i];
      world["starter." + name] = Quantity::exactly(starter[at][i], unit_of_value(name));
      world["yours." + name] = Quantity::exactly(yours[at][i], unit_of_value(name));
    }
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Expression& claim = exercise.goals[i].claim;
      const bool met = judge(claim, world) == Truth::yes;
      if (!goals[i].met || (met && at > 0)) continue;
      goals[i].met = met;
      goals[i].numbers = fmt::format("At {}, {}.", format_setting(exercise.settings[at]),
                                     describe_sides(claim, world));
    }
  }
  return goals;
}

std::string_view outcome_name(Outcome outcome) {
  static constexpr std::array<std::string_view, 7> names{
      "passed",  "goal_missed",  "wrong_results", "faulted",
      "overran", "not_compiled", "not_measured"};
  return names.at(static_cast<std::size_t>(outcome));
}

}  // namespace cuwhy::exercise
