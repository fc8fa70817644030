// The part of embedded/report.html that holds each student's answers.

#include <algorithm>
#include <utility>

#include "classroom/exports/report_parts.hpp"
#include "classroom/marking/overrides.hpp"
#include "classroom/pages/name_words.hpp"
#include "classroom/pages/pages.hpp"
#include "course/grading/grade_report.hpp"
#include "report/table_html.hpp"
#include "support/parallel.hpp"

namespace cuwhy::classroom::report {
namespace {

std::string shown_html(const Shown& shown) {
  std::string causes;
  for (const auto& cause : shown.causes) {
    causes += fmt::format(R"(<li data-cause="{}">{} {}</li>)", escape_html(cause.id),
                          inline_html(cause.text),
                          cause.id == shown.true_cause ? tag("graded", "true cause") : "");
  }
  std::string html = causes.empty() ? "" : fmt::format(R"(<ul class="ticks">{}</ul>)", causes);
  const Exhibit& exhibit = shown.exhibit;
  html += "<figure>";
  if (!exhibit.code.empty())
    html += fmt::format(R"(<pre tabindex="0">{}</pre>)", escape_html(exhibit.code));
  if (!exhibit.table.rows.empty()) html += table_html(exhibit.caption, exhibit.table);
  html += fmt::format("<figcaption>{}", escape_html(exhibit.caption));
  if (!shown.measured.empty())
    html += fmt::format(", the GPU measured <b>{}</b>", escape_html(shown.measured));
  return html + "</figcaption></figure>";
}

void add_question(const SheetMark& sheet, std::size_t index, const ShownNumbers& shown,
                  std::string& html) {
  const course::QuestionGrade& question = sheet.grade.questions[index];
  const auto out = std::back_inserter(html);
  fmt::format_to(
      out,
      R"(<article data-id="{0}" data-score="{1}" data-max="{2}"><h3>)"
      R"(<span class="tag {3}">{1}/{2}</span> <span class="ask">{4}</span> <code>{0}</code></h3>)",
      escape_html(question.id), question.score, question.max_score,
      question.score == question.max_score ? "graded" : "note", inline_html(question.ask));
  if (index < sheet.shown.size()) {
    fmt::format_to(out, R"(<div class="words" data-shown="{}" data-ticked="{}">)",
                   shown.number_of.at(sheet.shown[index].get()),
                   escape_html(join(question.answer.ticked, " ")));
  } else {
    html += R"(<div class="words">)";
    if (!question.wrong_cause.empty())
      fmt::format_to(out, "<p><b>✗ {}</b></p>", inline_html(question.wrong_cause));
  }
  if (question.attempted && !question.answer.text.empty())
    fmt::format_to(out, "<blockquote>{}</blockquote>", inline_html(question.answer.text));
  // The feedback on a blank answer tells a student how to begin, which is no use to an instructor.
  const bool blank =
      index < sheet.shown.size() && !question.attempted && question.answer.faults.empty();
  html += blank ? R"(<p class="soft">No answer.</p>)" : course::grade_html(question);
  html += "</div></article>";
}

void add_sheet(const SheetMark& sheet, const ShownNumbers& shown, std::string& html) {
  const auto out = std::back_inserter(html);
  const bool graded = sheet.status == Status::graded;
  fmt::format_to(out, R"(<section data-max="{}"{}><h4>{}{}</h4>)", sheet.max_score,
                 graded ? "" : " data-held", escape_html(sheet.grade.lab),
                 graded ? fmt::format(" · {}/{}", sheet.score, sheet.max_score) : "");
  if (!graded) fmt::format_to(out, "<p>{} {}</p>", tag(sheet.status), inline_html(sheet.reason));
  for (const auto& change : sheet.overrides)
    fmt::format_to(out, "<p>{} {}</p>", tag("note", "override"), inline_html(change));
  if (!sheet.writing.empty()) {
    fmt::format_to(
        out,
        R"(<div class="writing"><h3>All that was written</h3><blockquote>{}</blockquote></div>)",
        escape_html(sheet.writing));
  }
  for (std::size_t i = 0; i < sheet.grade.questions.size(); ++i)
    add_question(sheet, i, shown, html);
  html += "</section>";
}

// The words that the filter takes for statuses.
Names statuses(const StudentMarks& student, bool alike) {
  Names words{std::string(status_name(student.status()))};
  const auto add_if = [&](bool holds, std::string_view word) {
    if (holds && !has(words, word)) words.emplace_back(word);
  };
  for (const auto& sheet : student.sheets) {
    add_if(sheet.status != Status::graded, status_name(sheet.status));
    add_if(!sheet.overrides.empty(), "override");
  }
  add_if(student.late, "late");
  add_if(!student.all_notes().empty(), "note");
  add_if(alike, "alike");
  return words;
}

// What the filter finds a student by.
std::string searchable(const Student& student) {
  return fmt::format("{} {} {}", student.display_name(), join(student.aliases, " "),
                     join(name_words(student.name), " "));
}

std::string student_html(const ClassMarks& marks, std::size_t index, bool alike,
                         const ShownNumbers& shown) {
  const StudentMarks& student = marks.students[index];
  const Names words = statuses(student, alike);
  Names tags;
  for (const auto& word : words) {
    if (word != "graded")
      tags.push_back(tag(has({"missing", "unreadable", "unmeasured"}, word) ? word : "note", word));
  }
  const auto mark = student.mark(marks.zeroed);
  // A browser that runs scripts keeps <noscript> as text, so a large class opens at once.
  std::string html = fmt::format(
      R"(<details id="s{}" data-who="{}" data-statuses="{}"><summary><span>{} {}</span><b>{}</b>)"
      "</summary><noscript>",
      index, escape_html(searchable(student.student)), join(words, " "),
      escape_html(student.student.display_name()), join(tags, " "),
      mark ? fmt::format("{}/{}", *mark, marks.max_score) : "–");
  for (const auto& note : student.all_notes())
    html += fmt::format("<p>{} {}</p>", tag("note", "note"), inline_html(note));
  for (const auto& sheet : student.sheets) add_sheet(sheet, shown, html);
  html += "</noscript></details>\n";
  return html;
}

}  // namespace

std::string students(const ClassMarks& marks, const ShownNumbers& shown) {
  std::vector<bool> alike(marks.students.size());
  for (const auto& group : marks.look_alikes) {
    for (const auto student : group.students) alike[student] = true;
  }
  Names folds(marks.students.size());
  in_parallel(folds.size(),
              [&](std::size_t i) { folds[i] = student_html(marks, i, alike[i], shown); });
  std::size_t size = 0;
  for (const auto& fold : folds) size += fold.size();
  std::string html;
  html.reserve(size);
  for (auto& fold : folds) html += std::exchange(fold, {});
  return html;
}

std::string templates(const ShownNumbers& shown) {
  std::string html;
  for (std::size_t i = 0; i < shown.all.size(); ++i)
    html += fmt::format("<template id=\"shown{}\">{}</template>\n", i, shown_html(*shown.all[i]));
  return html;
}

std::string overrides_data(const ClassMarks& marks) {
  Names ids;
  for (const auto& student : marks.students) ids.push_back(student.student.id);
  Json applied = Json::array();
  for (const auto& each : marks.overrides) {
    applied.push_back({{"student", ids.at(each.student)},
                       {"lab", each.lab},
                       {"question", each.question},
                       {"score", each.score},
                       {"reason", each.reason}});
  }
  const std::string blank = blank_overrides(marks);
  return json_in_page({{"work", marks.title + " " + marks.key},
                       {"students", ids},
                       {"labs", marks.labs},
                       {"blank", blank},
                       {"text", marks.overrides_text.empty() ? blank : marks.overrides_text},
                       {"applied", applied}});
}

}  // namespace cuwhy::classroom::report
