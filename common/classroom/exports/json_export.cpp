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
  json["notes"] = student.notes;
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
  // One tree for the whole class would take several times the memory of its text.
  std::string text = dump_json({{"cuwhy_grades", results_format},
                                {"title", marks.title},
                                {"labs", marks.labs},
                                {"max_score", marks.max_score},
                                {"unmatched_files", marks.strays},
                                {"near_identical", groups}});
  text.back() = ',';
  text += "\n\"students\":[";
  for (const auto& student : marks.students) {
    text += &student == marks.students.data() ? "\n" : ",\n";
    text += dump_json(student_json(student, marks));
  }
  text += "\n]}\n";
  return text;
}

std::string files_json(const Names& files) { return dump_json({{"files", files}}, 2) + "\n"; }

}  // namespace cuwhy::classroom
