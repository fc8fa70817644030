#include "classroom/marking/overrides.hpp"

#include <algorithm>

#include "input/toml.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

int score_within(const Toml& node, int max_score) {
  if (node.integer() < 0 || node.integer() > max_score)
    node.refuse(fmt::format("should be from 0 to {}", max_score));
  return static_cast<int>(node.integer());
}

void override_question(const Toml& entry, SheetMark& sheet) {
  const std::string id = entry["question"].text();
  auto& questions = sheet.grade.questions;
  if (sheet.status != Status::graded)
    entry["question"].refuse(
        "this sheet is not graded. Leave this line out to mark the whole sheet");
  const auto question = std::ranges::find(questions, id, &course::QuestionGrade::id);
  if (question == questions.end()) {
    Names ids;
    for (const auto& each : questions) ids.push_back(each.id);
    entry["question"].refuse(fmt::format("there is no question `{}`. {}", id, suggest(id, ids)));
  }
  question->score = score_within(entry["score"], question->max_score);
  sheet.score = sheet.grade.score();
  sheet.overrides.push_back(fmt::format("The instructor gave `{}` {}: {}", id,
                                        counted(static_cast<std::size_t>(question->score), "point"),
                                        entry["reason"].text()));
}

void override_sheet(const Toml& entry, SheetMark& sheet) {
  sheet.score = score_within(entry["score"], sheet.max_score);
  sheet.status = Status::graded;
  sheet.reason.clear();
  sheet.overrides.push_back(fmt::format("The instructor gave this sheet {}: {}",
                                        counted(static_cast<std::size_t>(sheet.score), "point"),
                                        entry["reason"].text()));
}

}  // namespace

void apply_overrides(std::string_view toml, const Roster& roster, ClassMarks& marks) {
  const Toml root = Toml::parse(toml);
  if (root["format"].integer() != overrides_format)
    root["format"].refuse(fmt::format("this cuwhy reads format {}", overrides_format));
  root.allow({"format", "override"});
  std::map<const SheetMark*, Names> done;
  for (const auto& entry : root["override"].items()) {
    entry.allow({"student", "lab", "question", "score", "reason"});
    const std::string id = entry["student"].text();
    const auto student = roster.called(id);
    if (!student) entry["student"].refuse(fmt::format("there is no student `{}`", id));
    const std::string name = entry["lab"].text();
    const auto lab = std::ranges::find(marks.labs, name);
    if (lab == marks.labs.end())
      entry["lab"].refuse(
          fmt::format("`{}` is not being graded. {}", name, suggest(name, marks.labs)));

    SheetMark& sheet =
        marks.students[*student].sheets[static_cast<std::size_t>(lab - marks.labs.begin())];
    const std::string question = entry["question"].text_or("");
    Names& earlier = done[&sheet];
    if (has(earlier, question) || has(earlier, "") || (question.empty() && !earlier.empty()))
      entry.refuse("an earlier override already sets this mark");
    earlier.push_back(question);
    (question.empty() ? override_sheet : override_question)(entry, sheet);
  }
}

std::string blank_overrides() {
  return fmt::format(
      R"(# Marks that you give by hand. `cuwhy grade` applies them each time, and never changes this file.
format = {}

# [[override]]
# student = "ada"
# lab = "pool-rows"
# question = "doubled"   # Leave this out to mark the whole sheet.
# score = 3
# reason = "Sound, though the claims are in words."
)",
      overrides_format);
}

}  // namespace cuwhy::classroom
