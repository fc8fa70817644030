#include <algorithm>
#include <optional>
#include <span>

#include "course/grading/claims.hpp"
#include "course/worksheet/worksheet.hpp"
#include "input/decode.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

using Lines = std::span<const std::string_view>;

// Editors change case, punctuation, emphasis and line breaks, so only letters and digits count.
std::string letters(std::string_view text) {
  std::string kept = lower(text);
  std::erase_if(kept, [](char c) { return !is_letter(c) && !is_digit(c); });
  return kept;
}

struct Box {
  bool ticked;
  std::string_view text;
};

std::optional<Box> read_box(std::string_view line) {
  if (line.starts_with("•")) line.remove_prefix(std::string_view("•").size());
  line.remove_prefix(std::min(line.find_first_not_of(" \t-*+>.)\\0123456789"), line.size()));
  for (const std::string_view sign : {"☐", "☑", "☒"}) {
    if (line.starts_with(sign)) return Box{sign != "☐", line.substr(sign.size())};
  }
  const auto close = line.find(']');
  if (!line.starts_with('[') || close > 8) return std::nullopt;
  const std::string mark =
      lower(trim(replace_all(std::string(line.substr(1, close - 1)), "\\", "")));
  const bool ticked = has({"x", "*", "+", "v", "y", "×", "✓", "✔", "✔\uFE0F", "✅", "х"}, mark);
  if (!ticked && !has({"", "-", "_"}, mark)) return std::nullopt;
  return Box{ticked, line.substr(close + 1)};
}

struct Match {
  std::size_t lines = 0;  ///< How many the text takes up; 0 if it is not there.
  bool followed = false;  ///< Whether the last of them goes on with other words.
};

Match match(std::string seen, Lines after, const std::string& wanted) {
  for (std::size_t used = 0; !seen.empty(); ++used) {
    if (seen.starts_with(wanted))
      return {.lines = used + 1, .followed = seen.size() > wanted.size()};
    if (!wanted.starts_with(seen) || used == after.size()) break;
    seen += letters(after[used]);
  }
  return {};
}

// The one wording that `seen` is a light edit of. Lines that differ by a word can mean opposites.
std::optional<std::size_t> light_edit_of(const std::string& seen, const Names& wordings) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < wordings.size(); ++i) {
    const std::size_t allowed = wordings[i].size() / 8;
    if (seen.size() > wordings[i].size() + allowed || edit_distance(seen, wordings[i]) > allowed)
      continue;
    if (found) return std::nullopt;
    found = i;
  }
  return found;
}

class AnswerReader {
 public:
  AnswerReader(const Sheet& sheet, const Manifest& lab)
      : lab_(lab),
        claims_(lab),
        lines_(split(sheet.body, '\n')),
        first_line_(sheet.first_line),
        answers_(lab.questions.size()),
        found_(lab.questions.size()) {
    for (const auto& question : lab.questions) {
      asks_.push_back(letters(question.ask));
      Names& options = options_.emplace_back();
      for (const auto& cause : question.causes) options.push_back(letters(cause.text));
    }
  }

  std::vector<Answer> run() {
    for (; at_ < lines_.size(); ++at_) {
      if (!take_box() && !take_heading() && !skip_instruction()) keep(lines_[at_]);
    }
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      answers_[i].text = trim(answers_[i].text);
      if (!found_[i]) {
        answers_[i].faults.push_back(
            fmt::format("This question's heading is missing. Put `## {}` above your answer.",
                        lab_.questions[i].ask));
      }
    }
    return std::move(answers_);
  }

 private:
  [[nodiscard]] Lines following() const { return Lines(lines_).subspan(at_ + 1); }

  void keep(std::string_view line) {
    if (current_) answers_[*current_].text.append(line).append("\n");
  }

  void enter(std::size_t question) {
    current_ = question;
    found_[question] = true;
  }

  bool take_heading() {
    const std::string_view line = trim(lines_[at_]);
    const bool marked = line.starts_with('#');
    if (!marked && !line.starts_with("**") &&
        !std::ranges::any_of(lab_.questions, [&](const Question& q) {
          return !line.empty() && q.ask.starts_with(line.substr(0, 20));
        }))
      return false;
    const std::string seen = letters(line);
    for (std::size_t i = 0; i < asks_.size(); ++i) {
      const Match found = match(seen, following(), asks_[i]);
      if (found.lines == 0 || (found.followed && !marked)) continue;
      enter(i);
      at_ += found.lines - 1;
      if (found.followed && contains(lines_[at_], "`")) keep(lines_[at_]);
      return true;
    }
    const auto edited = marked ? light_edit_of(seen, asks_) : std::nullopt;
    if (edited) enter(*edited);
    return edited.has_value();
  }

  bool take_box() {
    const auto box = read_box(lines_[at_]);
    if (!box) return false;
    const std::string seen = letters(box->text);
    if (current_ && take_option(*current_, *box, seen)) return true;
    // The options themselves show which question it is when its heading is gone.
    for (std::size_t i = 0; i < options_.size(); ++i) {
      if (!found_[i] && take_option(i, *box, seen)) return true;
    }
    if (!current_ || options_[*current_].empty()) return false;
    if (const auto edited = light_edit_of(seen, options_[*current_])) {
      if (box->ticked) tick(*current_, *edited);
      return true;
    }
    if (box->ticked) {
      answers_[*current_].faults.push_back(
          fmt::format("Line {} ticks a cause that is not one of this question's. Restore its "
                      "wording from a blank worksheet.",
                      first_line_ + at_));
    }
    return false;
  }

  bool take_option(std::size_t question, const Box& box, const std::string& seen) {
    for (std::size_t i = 0; i < options_[question].size(); ++i) {
      const Match found = match(seen, following(), options_[question][i]);
      if (found.lines == 0) continue;
      enter(question);
      if (box.ticked) tick(question, i);
      at_ += found.lines - 1;
      if (found.followed) keep(found.lines == 1 ? box.text : lines_[at_]);
      return true;
    }
    return false;
  }

  void tick(std::size_t question, std::size_t option) {
    const std::string& id = lab_.questions[question].causes[option].id;
    if (!has(answers_[question].ticked, id)) answers_[question].ticked.push_back(id);
  }

  // The printed quotation under a heading is not part of the answer, but a claim added to it is.
  bool skip_instruction() {
    const std::string_view line = trim(lines_[at_]);
    if (!line.starts_with('>')) return in_instruction_ = false;
    in_instruction_ |= contains(line, cause_instruction.substr(0, 20)) ||
                       contains(line, formula_instruction.substr(0, 20));
    return in_instruction_ && std::ranges::none_of(code_spans(line), [&](const auto& span) {
             return claims_.is_attempt(span);
           });
  }

  const Manifest& lab_;
  ClaimReader claims_;
  std::vector<std::string_view> lines_;
  std::size_t first_line_;
  Names asks_;
  std::vector<Names> options_;
  std::vector<Answer> answers_;
  std::vector<bool> found_;
  std::optional<std::size_t> current_;
  std::size_t at_ = 0;
  bool in_instruction_ = false;
};

// Reads "cuwhy worksheet 1, lab NAME, recording NAME[, student ID]", however it was wrapped.
std::optional<Sheet> read_label(std::string_view text) {
  const std::string label =
      wrap(replace_all(std::string(text.substr(0, std::min<std::size_t>(text.find("\n\n"), 300))),
                       "`", ""),
           std::string::npos);
  Names words;
  for (auto word : split(label, ' ')) {
    while (!word.empty() && contains(",;*", word.substr(word.size() - 1))) word.remove_suffix(1);
    words.emplace_back(word);
  }
  if (words.size() < 7 || words[1] != "worksheet" || words[3] != "lab" || words[5] != "recording")
    return std::nullopt;
  if (words[2] != std::to_string(worksheet_format)) {
    fail("this worksheet has format {}, and this cuwhy reads format {}. Update cuwhy", words[2],
         worksheet_format);
  }
  return Sheet{.lab = words[4],
               .recording = words[6],
               .student = words.size() > 8 && words[7] == "student" ? words[8] : ""};
}

}  // namespace

std::vector<Sheet> find_sheets(std::string_view bytes) {
  if (bytes.size() > max_worksheet_bytes)
    fail("larger than the limit of {} KiB for a worksheet", max_worksheet_bytes / 1024);
  const std::string text = decode_text(bytes);
  std::vector<Sheet> sheets;
  std::size_t number = 0;
  for (const auto line : split(text, '\n')) {
    ++number;
    const auto start = line.find_first_not_of(" \t*_`>");
    const bool may_be_label =
        start != std::string_view::npos && lower(line.substr(start, 5)) == "cuwhy";
    if (auto sheet = may_be_label
                         ? read_label(std::string_view(text).substr(
                               static_cast<std::size_t>(line.data() - text.data()) + start))
                         : std::nullopt) {
      // The title above a label belongs to the new sheet, not to the last answer of the old one.
      if (!sheets.empty()) {
        std::string& body = sheets.back().body;
        const auto title = body.rfind("\n# ");
        if (title != std::string::npos &&
            !contains(trim(std::string_view(body).substr(title)), "\n"))
          body.erase(title);
      }
      sheet->first_line = number;
      sheets.push_back(std::move(*sheet));
    }
    if (!sheets.empty()) sheets.back().body.append(line).append("\n");
  }
  return sheets;
}

std::vector<Sheet> read_sheets(std::string_view bytes) {
  auto sheets = find_sheets(bytes);
  if (sheets.empty()) {
    fail(
        "this is not a worksheet: it lacks the line `cuwhy worksheet {}, lab NAME, recording "
        "NAME`. Copy that line from a blank one",
        worksheet_format);
  }
  return sheets;
}

std::vector<Answer> read_answers(const Sheet& sheet, const Manifest& lab) {
  return AnswerReader(sheet, lab).run();
}

}  // namespace cuwhy::course
