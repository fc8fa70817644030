#include <fmt/format.h>

#include <algorithm>

#include "exercise/judging/verdict.hpp"
#include "report/table.hpp"

namespace cuwhy::exercise {
namespace {

std::string indented(std::string_view text) {
  return "    " + replace_all(printable(trim(text)), "\n", "\n    ") + "\n";
}

std::string counts_table(const Exercise& exercise, const Verdict& verdict, const Counts& earlier,
                         const Style& style) {
  const bool edited = !earlier.empty() && earlier != verdict.starter;
  Table table{{{format_setting(exercise.settings[0]), "starter", "yours"}}};
  if (edited) table.rows[0].insert(table.rows[0].begin() + 2, "last save");
  for (std::size_t i = 0; i < exercise.values.size(); ++i) {
    Names& row = table.rows.emplace_back(Names{exercise.values[i]});
    for (const Counts* counts : {&verdict.starter, &earlier, &verdict.yours}) {
      if (edited || counts != &earlier)
        row.push_back(format_number(counts->at(0).at(i), unit_of_value(exercise.values[i])));
    }
  }
  std::string text;
  for (const auto& line : table.aligned("   "))
    text += fmt::format("    {}\n", text.empty() ? style.dim(line) : line);
  return text;
}

std::string build_text(const Verdict& verdict) {
  const Build& build = verdict.build;
  return fmt::format(
      "{} for {}: {}, {} of local memory, {} of code",
      verdict.gpu.empty() ? "Compiled" : fmt::format("Run on {}, compiled", verdict.gpu),
      build.architecture, counted(static_cast<std::size_t>(build.registers), "register"),
      counted(static_cast<std::size_t>(build.local_bytes), "byte"),
      format_number(build.code_bytes, Unit::bytes));
}

}  // namespace

std::string outcome_text(Outcome outcome, const Style& style) {
  const std::string words = replace_all(std::string(outcome_name(outcome)), "_", " ");
  if (outcome == Outcome::passed) return style.good(words);
  return outcome == Outcome::not_measured ? style.unsure(words) : style.bad(words);
}

std::string verdict_text(const Exercise& exercise, const Verdict& verdict, std::string_view file,
                         const Style& style, const Counts& earlier) {
  std::string text =
      fmt::format("{}: {}", style.bold(printable(file)), outcome_text(verdict.outcome, style));
  if (verdict.measured()) text += fmt::format(" {}/{}", verdict.score(exercise), exercise.points);
  text += "\n";
  if (verdict.compiled()) text += style.dim(style.paragraph(build_text(verdict)));
  if (!verdict.machine_code.empty()) text += "\n" + indented(join(verdict.machine_code, "\n"));
  if (!verdict.messages.empty()) text += "\n" + indented(verdict.messages);
  if (!verdict.printed.empty()) text += "\nIt printed:\n" + indented(verdict.printed);
  if (!verdict.reason.empty())
    text += fmt::format("\n    → {}\n", trim(style.paragraph(verdict.reason, 6)));
  if (verdict.goals.empty()) return text;

  text += fmt::format("\n{}\n    {} The same results as the starter.\n",
                      counts_table(exercise, verdict, earlier, style), style.good("✓"));
  for (const auto& goal : verdict.goals) {
    text += fmt::format("    {} {}\n      {}\n", goal.met ? style.good("✓") : style.bad("✗"),
                        trim(style.paragraph(goal.text, 6)), style.accent(printable(goal.claim)));
    if (!goal.met) text += style.paragraph(goal.numbers, 6);
  }
  return text;
}

std::string task_text(const Exercise& exercise, const Style& style) {
  return style.bold(style.paragraph(exercise.title)) + style.paragraph(exercise.task);
}

}  // namespace cuwhy::exercise
