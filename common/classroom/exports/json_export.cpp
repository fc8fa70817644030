#include "classroom/exports/exports.hpp"
#include "classroom/exports/shown_numbers.hpp"
#include "course/grading/grade_json.hpp"
#include "support/parallel.hpp"

namespace cuwhy::classroom {
namespace {

Json shown_json(const Shown& shown) {
  Json causes = Json::array();
  for (const auto& cause : shown.causes) causes.push_back({{"id", cause.id}, {"text", cause.text}});
  return {{"caption", shown.exhibit.caption}, {"table", shown.exhibit.table.rows},
          {"code", shown.exhibit.code},       {"causes", causes},
          {"true_cause", shown.true_cause},   {"measured", shown.measured}};
}

Json sheet_json(const SheetMark& sheet, const Names& zeroed, const ShownNumbers& shown) {
  Json json = course::grade_json(sheet.grade);
  // An object copies its members as it grows, so the large one is kept out meanwhile.
  Json questions = std::move(json["questions"]);
  json["score"] = sheet.counts(zeroed) ? Json(sheet.score) : Json();
  json["max_score"] = sheet.max_score;
  json["status"] = status_name(sheet.status);
  json["reason"] = sheet.reason;
  json["overrides"] = sheet.overrides;
  if (!sheet.writing.empty()) json["writing"] = sheet.writing;
  for (const auto& each : sheet.shown) json["shown"].push_back(shown.number_of.at(each.get()));
  for (std::size_t i = 0; i < sheet.grade.questions.size(); ++i) {
    if (const auto& cause = sheet.grade.questions[i].wrong_cause; !cause.empty())
      questions[i]["wrong_cause"] = cause;
  }
  json["questions"] = std::move(questions);
  return json;
}

Json student_json(const StudentMarks& student, const ClassMarks& marks, const ShownNumbers& shown) {
  const auto mark = student.mark(marks.zeroed);
  Json json;
  json["id"] = student.student.id;
  json["name"] = student.student.name;
  json["status"] = status_name(student.status());
  json["late"] = student.late;
  json["score"] = mark ? Json(*mark) : Json();
  json["max_score"] = marks.max_score;
  json["notes"] = student.all_notes();
  Json& sheets = json["sheets"];
  for (const auto& sheet : student.sheets) sheets.push_back(sheet_json(sheet, marks.zeroed, shown));
  return json;
}

}  // namespace

std::string marks_json(const ClassMarks& marks) {
  Json groups = Json::array();
  for (const auto& group : marks.look_alikes) {
    Names ids;
    for (const auto student : group.students) ids.push_back(marks.students[student].student.id);
    groups.push_back({{"lab", group.lab}, {"students", ids}});
  }
  Names unmatched;
  for (const auto& file : marks.unmatched) unmatched.push_back(file.name);
  Json json{{"cuwhy_grades", results_format}, {"title", marks.title},
            {"assignment_key", marks.key},    {"labs", marks.labs},
            {"max_score", marks.max_score},   {"unmatched_files", unmatched},
            {"near_identical", groups}};
  const ShownNumbers shown(marks);
  json["shown"] = Json::array();
  for (const Shown* each : shown.all) json["shown"].push_back(shown_json(*each));
  Json::array_t students(marks.students.size());
  in_parallel(students.size(),
              [&](std::size_t i) { students[i] = student_json(marks.students[i], marks, shown); });
  json["students"] = std::move(students);
  return dump_json(json) + "\n";
}

}  // namespace cuwhy::classroom
