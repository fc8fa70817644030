#include "classroom/marking/earlier_marks.hpp"

#include <algorithm>

#include "support/json.hpp"

namespace cuwhy::classroom {
namespace {

constexpr std::size_t max_marks_bytes = 1024 * mebibyte;

template <class Enum>
Enum value_named(const std::string& name, Enum last, std::string_view (*name_of)(Enum)) {
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (name_of(static_cast<Enum>(i)) == name) return static_cast<Enum>(i);
  }
  fail("`{}` is not a known status or effect", name);
}

course::QuestionGrade question_from(const Json& json) {
  course::QuestionGrade question{.id = json.at("id"),
                                 .ask = json.at("question"),
                                 .score = json.at("score"),
                                 .max_score = json.at("max_score"),
                                 .attempted = json.at("attempted"),
                                 .wrong_cause = json.value("wrong_cause", ""),
                                 .answer = {.ticked = json.at("ticked"), .text = json.at("text")},
                                 .feedback = json.at("feedback")};
  for (const auto& claim : json.at("claims")) {
    question.claims.push_back(
        {claim.at("claim"),
         value_named(claim.at("effect"), course::ClaimVerdict::Effect::unreadable,
                     course::effect_name),
         claim.at("feedback")});
  }
  return question;
}

Shown shown_from(const Json& json) {
  Shown shown{.exhibit = {.caption = json.at("caption"), .code = json.at("code")},
              .true_cause = json.at("true_cause"),
              .measured = json.at("measured")};
  json.at("table").get_to(shown.exhibit.table.rows);
  for (const auto& cause : json.at("causes"))
    shown.causes.push_back({cause.at("id"), cause.at("text")});
  return shown;
}

SheetMark sheet_from(const Json& json, const ShownSheet& all_shown) {
  SheetMark sheet{
      .status = value_named(json.at("status"), Status::unmeasured, status_name),
      .reason = json.at("reason"),
      .grade = {.lab = json.at("lab"), .file = json.at("file"), .basis = json.at("graded_against")},
      .max_score = json.at("max_score"),
      .overrides = json.at("overrides"),
      .writing = json.value("writing", "")};
  for (const auto& question : json.at("questions"))
    sheet.grade.questions.push_back(question_from(question));
  for (const std::size_t number : json.value("shown", Json::array())) {
    if (number >= all_shown.size()) fail("`shown` has no entry {}", number);
    sheet.shown.push_back(all_shown[number]);
  }
  if (json.at("score").is_null() && sheet.status != Status::graded) return sheet;
  sheet.score = json.at("score");
  if (sheet.score < 0 || sheet.score > sheet.max_score)
    fail("a score for {} is not from 0 to {}", sheet.grade.lab, sheet.max_score);
  if (sheet.status != Status::graded) {
    sheet.overrides.push_back(fmt::format("The instructor settled this as {}: {}",
                                          status_name(sheet.status), sheet.reason));
    sheet.status = Status::graded;
    sheet.reason.clear();
  }
  return sheet;
}

ClassMarks marks_from(const Json& root) {
  if (root.value("cuwhy_grades", 0) != results_format)
    fail("this is not a grades.json of format {}", results_format);
  ClassMarks marks{
      .title = root.at("title"), .key = root.value("assignment_key", ""), .labs = root.at("labs")};
  for (const auto& name : root.at("unmatched_files")) marks.unmatched.push_back({.name = name});
  ShownSheet shown;
  for (const auto& json : root.value("shown", Json::array()))
    shown.push_back(std::make_shared<Shown>(shown_from(json)));
  std::map<std::string, std::size_t> places;
  for (const auto& json : root.at("students")) {
    StudentMarks student{.student = {.id = json.at("id"), .name = json.at("name")},
                         .late = json.at("late"),
                         .private_notes = json.at("notes")};
    for (const auto& sheet : json.at("sheets")) student.sheets.push_back(sheet_from(sheet, shown));
    if (!std::ranges::equal(student.sheets, marks.labs, {}, [](auto& s) { return s.grade.lab; }))
      fail("the sheets of {} are not those in `labs`", student.student.id);
    if (!places.emplace(student.student.id, marks.students.size()).second)
      fail("{} is listed twice", student.student.id);
    marks.students.push_back(std::move(student));
  }
  if (marks.students.empty()) fail("it lists no students");
  for (const auto& group : root.at("near_identical")) {
    LookAlikes& alike = marks.look_alikes.emplace_back(LookAlikes{group.at("lab"), {}});
    for (const auto& id : group.at("students")) {
      if (const auto place = places.find(id); place != places.end())
        alike.students.push_back(place->second);
    }
  }
  return marks;
}

void merge_look_alikes(const ClassMarks& earlier, const Roster& roster, ClassMarks& marks) {
  for (const auto& group : earlier.look_alikes) {
    LookAlikes& alike = marks.look_alikes.emplace_back(LookAlikes{group.lab, {}});
    for (const auto student : group.students) {
      if (const auto place = roster.called(earlier.students[student].student.id))
        alike.students.push_back(*place);
    }
  }
}

}  // namespace

ClassMarks read_marks(const Path& file) {
  const std::string bytes = read_file(file, max_marks_bytes);
  return at_place(file.string(),
                  [&] { return reading_json([&] { return marks_from(parse_json(bytes)); }); });
}

void merge_marks(const ClassMarks& earlier, const Roster& roster, ClassMarks& marks) {
  std::ranges::copy_if(earlier.unmatched, std::back_inserter(marks.unmatched), [&](auto& file) {
    return std::ranges::count(marks.unmatched, file.name, &Unmatched::name) == 0;
  });
  std::vector<const StudentMarks*> found(marks.students.size());
  for (const auto& student : earlier.students) {
    const auto place = roster.called(student.student.id);
    if (!place || found[*place] != nullptr) {
      marks.unmatched.push_back({.name = "the earlier marks of " + student.student.display_name()});
      continue;
    }
    found[*place] = &student;
    StudentMarks& merged = marks.students[*place];
    merged.late |= student.late;
    for (const auto& note : student.private_notes) {
      if (!has(merged.all_notes(), note)) merged.private_notes.push_back(note);
    }
  }
  for (std::size_t column = earlier.labs.size(); column-- > 0;) {
    if (has(marks.labs, earlier.labs[column])) continue;
    const SheetMark absent{.reason = "the earlier marks do not list this student",
                           .grade = {.lab = earlier.labs[column]},
                           .max_score = earlier.students[0].sheets[column].max_score};
    marks.labs.insert(marks.labs.begin(), absent.grade.lab);
    marks.max_score += absent.max_score;
    for (std::size_t i = 0; i < found.size(); ++i) {
      auto& sheets = marks.students[i].sheets;
      sheets.insert(sheets.begin(), found[i] != nullptr ? found[i]->sheets[column] : absent);
    }
  }
  merge_look_alikes(earlier, roster, marks);
}

}  // namespace cuwhy::classroom
