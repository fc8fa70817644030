// The parts of embedded/report.html.

#include <fmt/format.h>

#include <algorithm>

#include "classroom/exports/exports.hpp"
#include "classroom/exports/question_summary.hpp"
#include "classroom/pages/pages.hpp"
#include "course/grading/grade_report.hpp"

namespace cuwhy::classroom {
namespace {

std::string tag(std::string_view tone, std::string_view text) {
  return fmt::format(R"(<span class="tag {}">{}</span>)", tone, text);
}

std::string tag(Status status) { return tag(status_name(status), status_name(status)); }

std::string link(const ClassMarks& marks, std::size_t student) {
  return fmt::format(R"(<a href="#s{}">{}</a>)", student,
                     escape_html(marks.students[student].student.display_name()));
}

std::string table(const std::string& rows, std::string_view if_empty) {
  return rows.empty() ? fmt::format(R"(<span class="soft">{}</span>)", if_empty)
                      : fmt::format("<table>{}</table>", rows);
}

std::vector<int> given_marks(const ClassMarks& marks) {
  std::vector<int> given;
  for (const auto& student : marks.students) {
    if (const auto mark = student.mark(marks.zeroed)) given.push_back(*mark);
  }
  std::ranges::sort(given);
  return given;
}

std::string tiles(const ClassMarks& marks, const std::vector<int>& given) {
  const auto tile = [](std::string_view tone, const auto& number, std::string_view label) {
    return fmt::format(R"(<div class="card {}"><b>{}</b>{}</div>)", tone, number, label);
  };
  const std::size_t size = given.size();
  std::string html = tile(
      "",
      size == 0
          ? "–"
          : fmt::format("{}/{}", (given[(size - 1) / 2] + given[size / 2]) / 2.0, marks.max_score),
      "median mark");
  for (const auto status :
       {Status::graded, Status::missing, Status::unreadable, Status::unmeasured})
    html += tile(marks.count(status) > 0 ? status_name(status) : "soft missing",
                 marks.count(status), status_name(status));
  return html;
}

std::string histogram(const std::vector<int>& given, int max_score) {
  const int step = max_score / 21 + 1;
  std::vector<int> counts(static_cast<std::size_t>(max_score / step) + 1);
  for (const int mark : given) ++counts[static_cast<std::size_t>(std::min(mark, max_score) / step)];
  const int tallest = std::max(1, std::ranges::max(counts));
  std::string html;
  int from = 0;
  for (const int count : counts) {
    html += fmt::format(R"(<div><span class="soft">{}</span><i style="height:{}px"></i>{}{}</div>)",
                        count > 0 ? std::to_string(count) : "", 100 * count / tallest, from,
                        step > 1 && from < max_score ? "+" : "");
    from += step;
  }
  return html;
}

std::string attention(const ClassMarks& marks) {
  std::map<int, std::string, std::greater<>> by_urgency;
  const auto add = [&](int urgency, std::string_view who, std::string_view kind,
                       std::string_view what) {
    by_urgency[urgency] += fmt::format(R"(<tr><td class="who">{}<td class="kind">{}<td>{})", who,
                                       kind, inline_html(what));
  };
  for (const auto& file : marks.unmatched)
    add(3, escape_html(file.name), tag("unreadable", "unmatched"), file.reason);
  for (std::size_t i = 0; i < marks.students.size(); ++i) {
    std::map<std::pair<Status, std::string>, Names> labs;
    for (const auto& sheet : marks.students[i].sheets) {
      if (sheet.status != Status::graded)
        labs[{sheet.status, sheet.reason}].push_back(sheet.grade.lab);
    }
    for (const auto& [why, names] : labs) {
      const bool all = names.size() == marks.labs.size();
      add(why.first == Status::missing ? 0 : 2, link(marks, i), tag(why.first),
          all ? why.second : fmt::format("{}: {}", join(names), why.second));
    }
    const Names notes = marks.students[i].all_notes();
    if (!notes.empty()) add(1, link(marks, i), tag("note", "note"), join(notes, " "));
  }
  std::string rows;
  for (const auto& entry : by_urgency) rows += entry.second;
  return table(rows, "Nothing: every student has a mark.");
}

std::string top_of(const Tally& tally, std::size_t most, bool as_code) {
  std::string rows;
  for (std::size_t i = 0; i < std::min(most, tally.size()); ++i) {
    const auto& [text, count] = tally[i];
    rows += fmt::format(R"(<tr><td class="count">{} ×<td>{})", count,
                        as_code ? "<code>" + escape_html(text) + "</code>" : inline_html(text));
  }
  return table(rows, "None.");
}

std::string questions(const ClassMarks& marks) {
  std::string html;
  for (const auto& question : summarise_questions(marks)) {
    html += fmt::format(
        R"(<div class="card"><p class="eyebrow">{}</p><h3>{}</h3>)"
        R"(<div class="meter"><i style="width:{}%"></i></div><span class="soft">{} of {} have full marks</span>)"
        "<h4>Commonest wrong causes</h4>{}<h4>True claims that earned nothing</h4>{}</div>\n",
        escape_html(question.lab), inline_html(question.ask),
        100 * question.full_marks / question.answers, question.full_marks, question.answers,
        top_of(question.wrong_causes, 3, false), top_of(question.idle_claims, 5, true));
  }
  return html;
}

std::string look_alikes(const ClassMarks& marks) {
  std::string rows;
  for (const auto& group : marks.look_alikes) {
    Names links;
    for (const auto student : group.students) links.push_back(link(marks, student));
    rows +=
        fmt::format(R"(<tr><td class="who">{}<td>{})", escape_html(group.lab), join(links, " · "));
  }
  return table(rows, "None.");
}

std::string sheet_html(const SheetMark& sheet) {
  std::string html = fmt::format("<section><h4>{}</h4>", escape_html(sheet.grade.lab));
  if (sheet.status != Status::graded)
    html += fmt::format("<p>{} {}</p>", tag(sheet.status), inline_html(sheet.reason));
  for (const auto& change : sheet.overrides)
    html += fmt::format("<p>{} {}</p>", tag("note", "override"), inline_html(change));
  if (!sheet.writing.empty()) {
    html += fmt::format(
        R"(<h3>All that was written</h3><div class="answer"><blockquote>{}</blockquote></div>)",
        escape_html(sheet.writing));
  }
  for (const auto& question : sheet.grade.questions) {
    const bool full = question.score == question.max_score;
    const std::string ticked =
        question.wrong_cause.empty()
            ? ""
            : fmt::format("<b>✗ {}</b>\n", inline_html(question.wrong_cause));
    html += fmt::format(
        R"(<h3>{} {} <code>{}</code></h3><div class="answer"><blockquote>{}{}</blockquote>{}</div>)",
        tag(full ? "graded" : "note", fmt::format("{}/{}", question.score, question.max_score)),
        inline_html(question.ask), escape_html(question.id), ticked,
        inline_html(question.answer.text), course::grade_html(question));
  }
  return html + "</section>";
}

std::string students(const ClassMarks& marks) {
  std::string html;
  for (std::size_t i = 0; i < marks.students.size(); ++i) {
    const StudentMarks& student = marks.students[i];
    const auto mark = student.mark(marks.zeroed);
    html += fmt::format(R"(<details id="s{}"><summary>{} {}{}<b>{}</b></summary>)", i,
                        escape_html(student.student.display_name()),
                        student.status() == Status::graded ? "" : tag(student.status()),
                        student.late ? tag("note", "late") : "",
                        mark ? fmt::format("{}/{}", *mark, marks.max_score) : "–");
    for (const auto& sheet : student.sheets) html += sheet_html(sheet);
    html += "</details>\n";
  }
  return html;
}

}  // namespace

std::string class_report(const ClassMarks& marks) {
  const auto given = given_marks(marks);
  const std::string summary =
      fmt::format("{} · {}", counted(marks.students.size(), "student"), join(marks.labs));
  return fill_page("report.html", {{"title", escape_html(marks.title)},
                                   {"summary", escape_html(summary)},
                                   {"tiles", tiles(marks, given)},
                                   {"histogram", histogram(given, marks.max_score)},
                                   {"attention", attention(marks)},
                                   {"questions", questions(marks)},
                                   {"look_alikes", look_alikes(marks)},
                                   {"students", students(marks)}});
}

}  // namespace cuwhy::classroom
