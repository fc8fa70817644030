#include "classroom/assign/handout_page.hpp"

#include <algorithm>

#include "classroom/assign/shown.hpp"
#include "classroom/pages/name_words.hpp"
#include "classroom/pages/pages.hpp"
#include "course/worksheet/worksheet.hpp"

namespace cuwhy::classroom {
namespace {

// FNV-1a, which embedded/handout.js computes too. Browsers offer no hash on plain http.
std::string page_hash(const std::string& text, std::string_view salt) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text + std::string(salt))
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return fmt::format("{:012x}", hash >> 16);
}

// One byte of the hash of each word of the name. That is enough for the page to notice a
// classmate's id, and too little for anyone to work out the name.
Names name_checks(const Student& student, const std::string& key, std::string_view salt) {
  Names checks;
  for (const auto& word : name_words(student.name))
    checks.push_back(page_hash(fmt::format("{} {}", word, key), salt).substr(10));
  std::ranges::sort(checks);
  return checks;
}

// The hash of each way to type the student's id, with the checks of their name.
std::map<std::string, Names> page_keys(const Roster& roster, std::size_t index,
                                       std::string_view salt) {
  const Student& student = roster.students()[index];
  Names ids = student.aliases;
  ids.push_back(student.id);
  std::map<std::string, Names> keys;
  for (const auto& id : ids) {
    if (roster.known_as(id) != index) continue;
    for (const auto& key : zero_paddings(id))
      keys[page_hash(key, salt)] = name_checks(student, key, salt);
  }
  if (keys.empty()) fail("every id of {} is also another student's", student.display_name());
  return keys;
}

/// Sheets share most of their parts, so the page holds each once, and students refer to it.
class Pieces {
 public:
  std::size_t number_of(Json piece) {
    const auto [entry, is_new] = numbers_.try_emplace(dump_json(piece), all_.size());
    if (is_new) all_.push_back(std::move(piece));
    return entry->second;
  }

  std::vector<std::size_t> paragraphs_of(std::string_view text) {
    std::vector<std::size_t> numbers;
    while (!text.empty()) {
      const auto paragraph = text.substr(0, std::min(text.find("\n\n"), text.size()) + 2);
      numbers.push_back(number_of(paragraph));
      text.remove_prefix(paragraph.size());
    }
    return numbers;
  }

  [[nodiscard]] const Json::array_t& all() const { return all_; }

 private:
  std::map<std::string, std::size_t> numbers_;
  Json::array_t all_;
};

// The three outlines below are all that the page's editor learns of a lab, so they may hold only
// what a blank sheet prints. web/handout.cpp reads them.
Json lab_outline(const course::Manifest& lab, const Measurement& measurement) {
  const auto legend = [&](const auto& items) {
    Json list = Json::array();
    for (const auto& item : items) {
      if (!lab.is_secret(item.name))
        list.push_back({{"name", item.name}, {"meaning", item.meaning}});
    }
    return list;
  };
  const auto& facts = measurement.origin.facts;
  return {
      {"name", lab.name},
      {"title", lab.title},
      {"format", lab.sheet_format},
      {"pool", lab.pool},
      {"listing", lab.listing},
      {"facts", fmt::format("`sms` is {}, `warp_size` is {}, `l2_bytes` is {}", facts.at("sms"),
                            facts.at("warp_size"),
                            format_number(static_cast<double>(facts.at("l2_bytes")), Unit::bytes))},
      {"variants", legend(lab.variants)},
      {"values", legend(lab.values)},
      {"parameters", legend(lab.parameters)}};
}

Json question_outline(const course::Manifest& lab, const course::Question& question) {
  Names causes;
  for (const auto& cause : question.causes) causes.push_back(cause.text);
  // Only a chapter's sheet of format 1 prints the second setting at which claims are checked.
  const bool prints_second = !lab.pool && lab.sheet_format == 1 && !causes.empty();
  return {{"id", question.id},
          {"ask", question.ask},
          {"instruction", course::instruction_words(lab, question)},
          {"prompt", question.prompt},
          {"scaffold", question.scaffold},
          {"causes", causes},
          {"second", prints_second ? question.second : Setting{}},
          {"formula", question.formula},
          {"predict", question.predict},
          {"value", {{"name", question.value.name}, {"meaning", question.value.meaning}}},
          {"within", question.within},
          {"given", question.given}};
}

Json exhibit_outline(const Exhibit& exhibit) {
  return {{"caption", exhibit.caption}, {"table", exhibit.table.rows}, {"code", exhibit.code}};
}

Json sheet_entry(const Task& task, const Draw& drawn, Pieces& pieces) {
  const course::Manifest lab = drawn.manifest();
  Json questions = Json::array();
  for (const auto& question : lab.questions) {
    const Exhibit exhibit = exhibit_of(lab, question, task.measurement);
    questions.push_back({pieces.number_of(question_outline(lab, question)),
                         pieces.number_of(exhibit_outline(exhibit))});
  }
  const Exhibit opening = exhibit_of(lab, {.shown = lab.shown}, task.measurement);
  return {{"lab", pieces.number_of(lab_outline(lab, task.measurement))},
          {"code", drawn.code()},
          {"exhibit", pieces.number_of(exhibit_outline(opening))},
          {"questions", questions}};
}

Json page_data(const Coursework& work, const Roster& roster, std::string_view salt) {
  // The order of the hashes hides that of the roster.
  std::map<std::map<std::string, Names>, const Student*> by_keys;
  for (std::size_t i = 0; i < roster.students().size(); ++i)
    by_keys[page_keys(roster, i, salt)] = &roster.students()[i];
  Pieces pieces;
  Json students = Json::array();
  for (const auto& [keys, student] : by_keys) {
    Json sheets = Json::array();
    for (const auto& task : work.tasks())
      sheets.push_back(sheet_entry(task, work.draw(task, *student), pieces));
    students.push_back({{"keys", keys},
                        {"text", pieces.paragraphs_of(work.sheets(*student, "YOUR-ID"))},
                        {"sheets", sheets}});
  }
  return {{"letters", changed_letters()}, {"pieces", pieces.all()}, {"students", students}};
}

}  // namespace

Editor Editor::installed() {
  const Path folder = program_folder().parent_path() / "share/cuwhy/handout";
  if (!exists(folder / "handout.js")) return {};
  const auto read = [&](const char* name) { return read_file(folder / name, 16 * mebibyte); };
  // The licence is that of a library in the bundle.
  return {.script = fmt::format("/*\n{}*/\n{}\n{}", read("license.txt"), read("core.js"),
                                read("handout.js")),
          .style = read("handout.css")};
}

std::string handout_page(const Coursework& work, const Roster& roster, const Editor& editor) {
  const Assignment& assignment = work.assignment();
  const std::string salt = fingerprint(assignment.title);
  const std::string summary =
      fmt::format("{}, {}{}{}", counted(work.tasks().size(), "sheet"),
                  counted(static_cast<std::size_t>(work.max_score()), "point"),
                  assignment.due.empty() ? "" : " · due ", assignment.due);
  return fill_page("handout.html", {{"title", escape_html(assignment.title)},
                                    {"summary", escape_html(summary)},
                                    {"salt", salt},
                                    {"data", json_in_page(page_data(work, roster, salt))},
                                    {"editor_style", editor.style},
                                    {"editor_script", editor.script}});
}

}  // namespace cuwhy::classroom
