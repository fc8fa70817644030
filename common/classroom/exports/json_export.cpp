#include "classroom/exports/exports.hpp"
#include "course/grading/grade_json.hpp"

namespace cuwhy::classroom {
namespace {

Json sheet_json(const SheetMark& sheet, const Names& zeroed) {
  Json json = course::grade_json(sheet.grade);
  json["score"] = sheet.counts(zeroed) ? Json(sheet.score) : Json();
  json["max_score"] = sheet.max_score;
  json["status"] = status_name(sheet.status);
  json["reason"] = sheet.reason;
  json["overrides"] = sheet.overrides;
  if (!sheet.writing.empty()) json["writing"] = sheet.writing;
  for (std::size_t i = 0; i < sheet.grade.questions.size(); ++i)
    json["questions"][i]["wrong_cause"] = sheet.grade.questions[i].wrong_cause;
  return json;
}

Json student_json(const StudentMarks& student, const ClassMarks& marks) {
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
  for (const auto& sheet : student.sheets) sheets.push_back(sheet_json(sheet, marks.zeroed));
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
  Json& students = json["students"] = Json::array();
  for (const auto& student : marks.students) students.push_back(student_json(student, marks));
  return dump_json(json) + "\n";
}

}  // namespace cuwhy::classroom
