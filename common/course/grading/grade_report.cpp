#include "course/grading/grade_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cuwhy::course {
namespace {

using Effect = ClaimVerdict::Effect;

std::string mark(Effect effect, const Style& style) {
  if (effect == Effect::evidence) return style.good("✓");
  if (effect == Effect::wrong) return style.bad("✗");
  return effect == Effect::idle ? style.dim("·") : style.unsure("?");
}

std::string points(int score, int max_score, const Style& style) {
  const std::string text = fmt::format("{}/{}", score, max_score);
  return score == max_score ? style.good(text) : style.bad(text);
}

}  // namespace

std::string grade_text(const QuestionGrade& question, const Style& style) {
  std::string text = fmt::format("{} {}\n", points(question.score, question.max_score, style),
                                 style.bold(trim(style.paragraph(question.ask, 4))));
  for (const auto& claim : question.claims) {
    text += fmt::format("    {} {}\n{}", mark(claim.effect, style),
                        style.accent(printable(claim.claim)), style.paragraph(claim.feedback, 6));
  }
  for (const auto& writing : question.answer.unread) {
    if (std::ranges::count(question.claims, writing, &ClaimVerdict::claim) > 0) continue;
    text += fmt::format("    {} {}\n{}", style.unsure("?"), trim(style.paragraph(writing, 6)),
                        style.paragraph("This could not be read as a tick or a claim.", 6));
  }
  for (const auto& line : question.feedback)
    text += fmt::format("    → {}\n", trim(style.paragraph(line, 6)));
  return text;
}

std::string grade_text(const SheetGrade& sheet, const Style& style) {
  std::string text = fmt::format("{}: {} {}\n{}", style.bold(printable(sheet.file)), sheet.lab,
                                 points(sheet.score(), sheet.max_score(), style),
                                 style.dim(style.paragraph("Graded against " + sheet.basis)));
  for (const auto& question : sheet.questions) text += "\n" + grade_text(question, style);
  return text;
}

std::string grade_html(const QuestionGrade& question) {
  std::string html;
  for (const auto& claim : question.claims) {
    html += fmt::format(R"(<li class="{}"><code class="claim">{}</code> {}</li>)",
                        effect_name(claim.effect), escape_html(claim.claim),
                        inline_html(claim.feedback));
  }
  for (const auto& line : question.feedback)
    html += fmt::format(R"(<li class="next">{}</li>)", inline_html(line));
  return fmt::format(R"(<ul class="verdicts">{}</ul>)", html);
}

}  // namespace cuwhy::course
