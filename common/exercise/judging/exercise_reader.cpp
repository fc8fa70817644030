// Reads exercise.toml.

#include <algorithm>
#include <cmath>

#include "exercise/judging/exercise.hpp"
#include "input/decode.hpp"
#include "input/toml.hpp"
#include "measurement/names.hpp"
#include "support/fail.hpp"

namespace cuwhy::exercise {
namespace {

using Role = Argument::Role;

constexpr std::size_t max_exercise_settings = 8;

Expression expression(const Toml& node) {
  const std::string text = node.is_text() ? node.text() : std::to_string(node.integer());
  return at_place(node.place(), [&] { return parse_expression(text); });
}

double number_at(const Toml& node, const Setting& setting) {
  const Expression parsed = expression(node);
  const double value =
      at_place(node.place(), [&] { return evaluate(parsed, world_of(setting)).median; });
  if (!std::isfinite(value)) node.refuse("should be a finite number");
  return value;
}

double number_or(const Toml& node, double otherwise) {
  return node ? number_at(node, {}) : otherwise;
}

Expression whole_amount(const Toml& node, const Exercise& exercise, double least, double most) {
  for (const auto& setting : exercise.settings) {
    const double value = number_at(node, setting);
    if (value < least || value > most || value != std::floor(value)) {
      node.refuse(fmt::format("is {} at {}, and should be a whole number from {} to {}", value,
                              format_setting(setting), least, most));
    }
  }
  return expression(node);
}

std::vector<Expression> dimensions(const Toml& node, const Exercise& exercise, double most) {
  std::vector<Expression> sizes;
  for (const auto& item : node.items()) sizes.push_back(whole_amount(item, exercise, 1, most));
  if (sizes.empty() || sizes.size() > 3) node.refuse("should list one, two or three sizes");
  return sizes;
}

std::string identifier(const Toml& place, const std::string& name) {
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_word))
    place.refuse("should be a name of letters, digits and _");
  return name;
}

std::vector<Setting> read_settings(const Toml& node) {
  std::vector<Setting> settings;
  for (const auto& item : node.items()) {
    Setting& setting = settings.emplace_back();
    for (const auto& entry : item.entries()) setting[entry.key()] = entry.integer();
  }
  // With one size, a kernel could be written for that size alone.
  if (settings.size() < 2 || settings.size() > max_exercise_settings)
    node.refuse(fmt::format("should list from 2 to {} settings", max_exercise_settings));
  return settings;
}

Argument read_argument(const Toml& node, const Exercise& exercise) {
  const Names roles{"number", "reads", "writes", "updates"};
  const Names types{"int", "float", "double"};
  const auto given = [&](const std::string& role) { return static_cast<bool>(node[role]); };
  if (std::ranges::count_if(roles, given) != 1) node.refuse("should have one of " + join(roles));
  const auto role = std::ranges::find_if(roles, given);
  const auto type = std::ranges::find(types, node[*role].text());
  if (type == types.end()) node[*role].refuse("should be one of " + join(types));

  Argument argument{.name = identifier(node, node.key()),
                    .role = static_cast<Role>(role - roles.begin()),
                    .type = static_cast<Argument::Type>(type - types.begin())};
  argument.whole = argument.type == Argument::Type::int32;
  if (argument.role == Role::number) {
    node.allow({"number", "value"});
    for (const auto& setting : exercise.settings) number_at(node["value"], setting);
    argument.amount = argument.whole ? whole_amount(node["value"], exercise, INT32_MIN, INT32_MAX)
                                     : expression(node["value"]);
    return argument;
  }
  node.allow(argument.role == Role::writes ? Names{"writes", "count"}
                                           : Names{*role, "count", "from", "to", "whole"});
  argument.amount = whole_amount(node["count"], exercise, 1, max_array_items);
  argument.from = number_or(node["from"], 0);
  argument.to = number_or(node["to"], 1);
  argument.whole |= node["whole"].flag_or(false);
  if (argument.from > argument.to || argument.from <= INT32_MIN || argument.to >= INT32_MAX)
    node.refuse("`from` should not exceed `to`, and both should fit in an int");
  return argument;
}

void add_value(const std::string& name, Exercise& exercise) {
  const auto dot = name.find('.');
  if (dot == std::string::npos) {
    if (!std::ranges::all_of(exercise.settings, [&](auto& each) { return each.contains(name); }))
      fail("`{0}` is not in every setting. For a counter, write `yours.{0}`", name);
    return;
  }
  if (!has({"yours", "starter"}, name.substr(0, dot)))
    fail("`{}` should start with `yours.` or `starter.`", name);
  const std::string value = name.substr(dot + 1);
  if (unit_of_value(value) == Unit::seconds) fail("no goal may rest on a time, as `{}` is", value);
  if (!is_read_from_code(value) && name_entry(value).metric.empty())
    fail("`{}` is neither a counter, nor `registers` or `code_bytes`", value);
  if (!has(exercise.values, value)) exercise.values.push_back(value);
}

Goal read_goal(const Toml& node, Exercise& exercise) {
  node.allow({"claim", "text"});
  Goal goal{.claim = expression(node["claim"]), .text = node["text"].text()};
  if (!goal.claim.is_claim() || !contains(join(goal.claim.names()), "yours."))
    node["claim"].refuse("should compare a value of `yours` with something");
  for (const auto& name : goal.claim.names())
    at_place(node["claim"].place(), [&] { add_value(name, exercise); });
  return goal;
}

}  // namespace

Exercise parse_exercise(std::string_view lab, std::string_view manifest) {
  const Toml root = Toml::parse(manifest);
  if (root["format"].integer() != exercise_format)
    root["format"].refuse(fmt::format("this cuwhy reads format {}", exercise_format));
  root.allow({"format", "title", "task", "kernel", "points", "tolerance", "settings", "blocks",
              "threads", "hints", "arguments", "goals"});
  const auto points = root["points"].integer_or(3);
  if (points < 1 || points > 1000) root["points"].refuse("should be from 1 to 1000");
  Exercise exercise{.lab = std::string(lab),
                    .manifest = decode_text(manifest),
                    .title = root["title"].text(),
                    .task = wrap(root["task"].text(), std::string::npos),
                    .kernel = identifier(root["kernel"], root["kernel"].text()),
                    .points = static_cast<int>(points),
                    .tolerance = number_or(root["tolerance"], 0),
                    .settings = read_settings(root["settings"]),
                    .hints = root["hints"].texts()};
  if (exercise.tolerance < 0 || exercise.tolerance >= 1)
    root["tolerance"].refuse("should be at least 0 and less than 100%");
  exercise.blocks = dimensions(root["blocks"], exercise, 65535);
  exercise.threads = dimensions(root["threads"], exercise, 1024);
  for (const auto& entry : root["arguments"].entries())
    exercise.arguments.push_back(read_argument(entry, exercise));
  if (std::ranges::none_of(exercise.arguments,
                           [](auto& each) { return each.role >= Role::writes; }))
    root["arguments"].refuse("should have an array that the kernel `writes` or `updates`");
  for (const auto& item : root["goals"].items())
    exercise.goals.push_back(read_goal(item, exercise));
  if (exercise.goals.empty()) root["goals"].refuse("should list one goal or more");
  return exercise;
}

}  // namespace cuwhy::exercise
