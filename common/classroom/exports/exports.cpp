#include "classroom/exports/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "course/grading/grade_report.hpp"
#include "support/parallel.hpp"

namespace cuwhy::classroom {
namespace {

// XML forbids these two characters even when escaped.
std::string escape_xml(std::string_view text) {
  return replace_all(replace_all(escape_html(text), "\uFFFE", ""), "\uFFFF", "");
}

std::string_view junit_element(const SheetMark& sheet) {
  if (sheet.status == Status::graded) return sheet.score < sheet.max_score ? "failure" : "";
  return sheet.status == Status::unmeasured ? "skipped" : "error";
}

std::string junit_case(const SheetMark& sheet, const std::string& student) {
  std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}">)", student,
                                escape_xml(sheet.grade.lab));
  const bool graded = sheet.status == Status::graded;
  if (graded) {
    xml += fmt::format(R"(<properties><property name="points" value="{}"/>)"
                       R"(<property name="max_points" value="{}"/></properties>)",
                       sheet.score, sheet.max_score);
  }
  if (const auto element = junit_element(sheet); !element.empty()) {
    xml += fmt::format(R"(<{} type="{}" message="{}"/>)", element,
                       graded ? "wrong" : status_name(sheet.status),
                       graded ? fmt::format("{} of {} points", sheet.score, sheet.max_score)
                              : escape_xml(sheet.reason));
  }
  return xml + "</testcase>\n";
}

std::string example_of(Status status, const ClassMarks& marks) {
  const auto student = std::ranges::find(marks.students, status, &StudentMarks::status);
  if (status == Status::graded || student == marks.students.end()) return "";
  const SheetMark& sheet = *std::ranges::find(student->sheets, status, &SheetMark::status);
  return fmt::format("{} ({}): {}", student->student.id, sheet.grade.lab, sheet.reason);
}

}  // namespace

std::string marks_csv(const ClassMarks& marks) {
  Names heading{"id", "name", "status", "late", "score", "max_score"};
  heading.insert(heading.end(), marks.labs.begin(), marks.labs.end());
  // Without the byte-order mark, Excel garbles accents.
  std::string csv = "\uFEFF" + csv_line(heading);
  for (const auto& student : marks.students) {
    const auto mark = student.mark(marks.zeroed);
    Names row{student.student.id,
              student.student.name,
              std::string(status_name(student.status())),
              student.late ? "late" : "",
              mark ? std::to_string(*mark) : "",
              std::to_string(marks.max_score)};
    for (const auto& sheet : student.sheets)
      row.push_back(sheet.counts(marks.zeroed) ? std::to_string(sheet.score) : "");
    csv += csv_line(row);
  }
  return csv;
}

std::string marks_junit(const ClassMarks& marks) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" tests=\"{}\">\n",
      escape_xml(marks.title), marks.students.size() * marks.labs.size());
  for (const auto& student : marks.students) {
    const std::string id = escape_xml(student.student.id);
    const auto count = [&](std::string_view element) {
      return std::ranges::count(student.sheets, element, junit_element);
    };
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n", id,
        student.sheets.size(), count("failure"), count("error"), count("skipped"));
    for (const auto& sheet : student.sheets) xml += junit_case(sheet, id);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

std::string feedback_text(const SheetMark& sheet) {
  const Style plain;
  std::string text;
  if (sheet.status != Status::graded)
    text += plain.paragraph(
        fmt::format("Not graded ({}): {}", status_name(sheet.status), sheet.reason));
  for (const auto& change : sheet.overrides) text += plain.paragraph(change);
  for (const auto& question : sheet.grade.questions) text += course::grade_text(question, plain);
  return text;
}

std::string feedback_text(const StudentMarks& student, const ClassMarks& marks) {
  const auto mark = student.mark(marks.zeroed);
  std::string text =
      printable(fmt::format("{}\n{}: {}\n", marks.title, student.student.display_name(),
                            mark ? fmt::format("{}/{}", *mark, marks.max_score) : "no mark yet"));
  for (const auto& sheet : student.sheets) {
    text += "\n" + sheet.grade.lab;
    if (sheet.counts(marks.zeroed)) text += fmt::format(": {}/{}", sheet.score, sheet.max_score);
    text += "\n" + feedback_text(sheet);
  }
  return text;
}

std::string marks_summary(const ClassMarks& marks) {
  std::string text = fmt::format("{}: {}, out of {}\n", marks.title,
                                 counted(marks.students.size(), "student"), marks.max_score);
  const auto line = [&](std::size_t count, std::string_view what, const std::string& example) {
    if (count > 0)
      text +=
          fmt::format("{:>6} {}{}\n", count, what, example.empty() ? "" : ", such as " + example);
  };
  for (const auto status :
       {Status::graded, Status::missing, Status::unreadable, Status::unmeasured})
    line(marks.count(status), status_name(status), example_of(status, marks));
  line(marks.unmatched.size(), "unmatched to the roster",
       marks.unmatched.empty() ? "" : marks.unmatched[0].name);
  line(static_cast<std::size_t>(std::ranges::count_if(
           marks.students, [](const auto& student) { return !student.all_notes().empty(); })),
       "with a note in the report", "");
  line(marks.look_alikes.size(), "near-identical groups", "");
  return text;
}

std::vector<std::pair<std::string, std::string>> result_files(const ClassMarks& marks) {
  using Writer = std::string (*)(const ClassMarks&);
  static constexpr auto of_the_class =
      std::to_array<std::pair<const char*, Writer>>({{"grades.json", marks_json},
                                                     {"report.html", class_report},
                                                     {"grades.csv", marks_csv},
                                                     {"junit.xml", marks_junit}});
  std::vector<std::pair<std::string, std::string>> files(of_the_class.size() +
                                                         marks.students.size());
  in_parallel(files.size(), [&](std::size_t i) {
    if (i < of_the_class.size()) {
      files[i] = {of_the_class[i].first, of_the_class[i].second(marks)};
    } else {
      const StudentMarks& student = marks.students[i - of_the_class.size()];
      files[i] = {"feedback/" + safe_name(student.student.id) + ".txt",
                  feedback_text(student, marks)};
    }
  });
  return files;
}

}  // namespace cuwhy::classroom
