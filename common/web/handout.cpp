#include "web/handout.hpp"

#include <algorithm>

#include "course/grading/formula.hpp"
#include "course/grading/rubric.hpp"
#include "course/worksheet/worksheet.hpp"

namespace cuwhy::web::handout {
namespace {

// classroom/assign/handout_page.cpp writes the outline. A cause is known by its words.
course::Manifest lab_from(const Json& outline) {
  course::Manifest lab;
  lab.name = outline.at("name");
  lab.title = outline.at("title");
  lab.sheet_format = outline.at("format");
  lab.pool = outline.at("pool");
  lab.listing = outline.at("listing");
  const auto read_legend = [&](const char* key, auto& items) {
    for (const auto& json : outline.at(key)) {
      auto& item = items.emplace_back();
      item.name = json.at("name");
      item.meaning = json.at("meaning");
    }
  };
  read_legend("variants", lab.variants);
  read_legend("values", lab.values);
  read_legend("parameters", lab.parameters);
  for (const auto& json : outline.at("questions")) {
    course::Question& question = lab.questions.emplace_back();
    json.at("id").get_to(question.id);
    json.at("ask").get_to(question.ask);
    json.at("prompt").get_to(question.prompt);
    json.at("scaffold").get_to(question.scaffold);
    json.at("formula").get_to(question.formula);
    json.at("predict").get_to(question.predict);
    json.at("within").get_to(question.within);
    json.at("value").at("name").get_to(question.value.name);
    json.at("value").at("meaning").get_to(question.value.meaning);
    json.at("second").get_to(question.second);
    json.at("given").get_to(question.given);
    for (const std::string text : json.at("causes")) question.causes.push_back({text, text, {}});
  }
  return lab;
}

std::vector<course::Manifest> labs_of(const Json& request) {
  std::vector<course::Manifest> labs;
  for (const auto& outline : request.at("sheets")) labs.push_back(lab_from(outline));
  return labs;
}

/// Copies a blank file, with answers in place of what is printed for them.
class Filler {
 public:
  explicit Filler(std::string_view blank) : rest_(blank) {}

  /// Questions must come in the file's order.
  void answer(const course::Question& question, const Json& given) {
    copy_through(fmt::format("\n## {}\n\n", question.ask));
    copy_through("\n\n");
    const Names ticked = given.value("ticked", Names{});
    for (const auto& cause : question.causes) {
      copy_through("- [");
      file_ += has(ticked, cause.id) ? 'x' : ' ';
      rest_.remove_prefix(1);
      copy_through(cause.text + "\n");
    }
    if (!given.contains("text")) return;
    if (!question.causes.empty()) copy_through("\n");
    if (!question.scaffold.empty())
      rest_.remove_prefix(std::min(rest_.find("\n\n"), rest_.size() - 1));
    file_ += given.at("text").get<std::string>();
  }

  [[nodiscard]] std::string file() const { return file_ + std::string(rest_); }

 private:
  void copy_through(std::string_view printed) {
    const auto at = rest_.find(printed);
    if (at == std::string_view::npos) fail("the blank sheet lacks `{}`", trim(printed));
    file_ += rest_.substr(0, at + printed.size());
    rest_.remove_prefix(at + printed.size());
  }

  std::string_view rest_;
  std::string file_;
};

bool is_written(const course::Question& question, const course::Answer& answer) {
  const std::string words = wrap(answer.text, std::string::npos);
  return !words.empty() && words != wrap(question.scaffold, std::string::npos);
}

/// How one answer reads.
class Reading {
 public:
  Reading(const course::Manifest& lab, const course::Question& question,
          const course::Answer& answer)
      : reader_(lab), answered_(is_written(question, answer) || !answer.ticked.empty()) {
    for (const auto& fault : answer.faults) complain("", fault);
    if (!answered_) return;
    if (question.is_prediction()) {
      const auto stated = course::read_prediction(question, answer.text);
      if (stated) read_.push_back(fmt::format("{} == {}", question.predict, *stated));
      if (!stated) complain("", "No number can be read. Put one, or arithmetic, in the blank.");
      return;
    }
    const course::MeantClaims meant = reader_.find_meant(answer.text);
    if (question.formula.empty()) {
      read_claims(meant.spans);
    } else {
      read_formula(lab, question, meant.spans);
    }
    for (const auto& writing : meant.unread) complain_once(writing);
    if (read_.empty() && problems_.empty())
      complain("", "There is no claim yet. A claim is a comparison between backticks.");
    if (!question.causes.empty() && answer.ticked.size() != 1)
      complain("",
               answer.ticked.empty() ? "No cause is ticked." : "More than one cause is ticked.");
    // Whatever is unread holds the sheet back from marking, so it may not pass in silence.
    if (problems_.empty() && !answer.unread.empty()) complain_once(answer.unread[0]);
  }

  [[nodiscard]] Json json() const {
    return {{"answered", answered_}, {"read", read_}, {"problems", problems_}};
  }

 private:
  void complain(const std::string& writing, const std::string& why) {
    quoted_.push_back(writing);
    problems_.push_back({{"writing", writing}, {"why", why}});
  }

  void complain_once(const std::string& writing) {
    if (!has(quoted_, writing))
      complain(writing, "This cannot be read as a claim. Write a comparison between backticks.");
  }

  void read_claims(const Names& spans) {
    if (spans.size() > course::max_claims)
      complain("", fmt::format("An answer may have at most {} code spans.", course::max_claims));
    for (const auto& span : spans) {
      if (!reader_.is_attempt(span)) continue;
      try {
        read_.push_back(reader_.read(span).text);
      } catch (const Error& error) {
        complain(span, error.what());
      }
    }
  }

  void read_formula(const course::Manifest& lab, const course::Question& question,
                    const Names& spans) {
    const auto attempts = course::formula_attempts(spans, question.formula, reader_);
    for (const auto& attempt : attempts) {
      if (attempt.formula) read_.push_back(attempt.span);
    }
    if (!read_.empty()) return;
    Names given = lab.claim_names();
    std::erase_if(given, course::is_measured);
    const auto solved = course::rearranged_formula(spans, question.formula, given);
    if (solved && solved->formula) return read_.push_back(solved->span);
    for (const auto& attempt : attempts) complain(attempt.span, attempt.problem);
    if (attempts.empty())
      complain("", fmt::format("There is no formula yet. Write `{} == …` between backticks.",
                               question.formula));
  }

  course::ClaimReader reader_;
  bool answered_;
  Names read_;
  Names quoted_;
  Json::array_t problems_;
};

std::string_view code_of(const course::Sheet& sheet) {
  return std::string_view(sheet.student).substr(sheet.student.rfind('/') + 1);
}

}  // namespace

Json describe(const Json& request) {
  Json names = Json::array();
  for (const auto& lab : labs_of(request)) names.push_back(lab.claim_names());
  return names;
}

Json check(const Json& request) {
  const auto labs = labs_of(request);
  Filler filler(request.at("blank").get_ref<const std::string&>());
  for (std::size_t i = 0; i < labs.size(); ++i) {
    for (const auto& question : labs[i].questions)
      filler.answer(question, request.at("answers").at(i).value(question.id, Json::object()));
  }
  const std::string file = filler.file();
  // The file is given even if it cannot be read, since it may be the only copy of the work.
  try {
    const auto sheets = course::read_sheets(file);
    if (sheets.size() != labs.size())
      fail(
          "an answer has a line that begins `cuwhy worksheet`, which starts a new sheet. Remove "
          "it");
    Json readings = Json::array();
    for (std::size_t i = 0; i < labs.size(); ++i) {
      const auto answers = course::read_answers(sheets[i], labs[i]);
      Json& sheet = readings.emplace_back();
      for (std::size_t j = 0; j < answers.size(); ++j)
        sheet.push_back(Reading(labs[i], labs[i].questions[j], answers[j]).json());
    }
    return {{"file", file}, {"readings", readings}};
  } catch (const Error& error) {
    return {{"file", file}, {"refusal", error.what()}};
  }
}

Json read(const Json& request, std::string_view file) {
  const auto labs = labs_of(request);
  const auto found = course::read_sheets(file);
  Json sheets = Json::array();
  Names unplaced;
  bool any = false;
  for (std::size_t i = 0; i < labs.size(); ++i) {
    Json& answers = sheets.emplace_back(Json::object());
    const auto sheet = std::ranges::find(found, labs[i].name, &course::Sheet::lab);
    if (sheet == found.end()) continue;
    if (code_of(*sheet) != request.at("sheets").at(i).at("code").get<std::string>())
      fail("its sheets were issued to another student, or for another assignment");
    any = true;
    const auto written = course::read_answers(*sheet, labs[i]);
    for (std::size_t j = 0; j < written.size(); ++j) {
      const course::Question& question = labs[i].questions[j];
      const course::Answer& answer = written[j];
      if (is_written(question, answer) || !answer.ticked.empty())
        answers[question.id] = {{"ticked", answer.ticked}, {"text", answer.text}};
      unplaced.insert(unplaced.end(), answer.faults.begin(), answer.faults.end());
    }
  }
  if (!any) fail("it has none of this assignment's sheets");
  return {{"answers", sheets}, {"faults", unplaced}};
}

}  // namespace cuwhy::web::handout
