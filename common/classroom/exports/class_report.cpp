// The overview in embedded/report.html.

#include <fmt/format.h>

#include <algorithm>

#include "classroom/exports/exports.hpp"
#include "classroom/exports/question_summary.hpp"
#include "classroom/exports/report_parts.hpp"
#include "classroom/pages/pages.hpp"

namespace cuwhy::classroom {
namespace {

using report::tag;

std::string link(const ClassMarks& marks, std::size_t student, std::string_view lab = "") {
  const auto sheet = std::ranges::find(marks.labs, lab);
  return fmt::format(
      R"(<a href="#s{}{}">{}</a>)", student,
      sheet == marks.labs.end() ? "" : fmt::format("-{}", sheet - marks.labs.begin()),
      escape_html(marks.students[student].student.display_name()));
}

std::string list_row(std::string_view who, std::string_view what, const Names& held = {}) {
  const auto labs =
      held.empty() ? "" : fmt::format(R"( data-labs="{}")", escape_html(join(held, " ")));
  return fmt::format("<li{}><span>{}</span><span>{}</span></li>\n", labs, who, what);
}

// A long list starts folded, so that it does not push the rest of the report away.
std::string folded_list(std::string_view title, const Names& rows) {
  constexpr std::size_t most_unfolded = 25;
  if (rows.empty()) return "";
  return fmt::format(
      R"(<details{}><summary><span>{}</span><b>{}</b></summary><ul class="rows">{}</ul></details>)",
      rows.size() > most_unfolded ? "" : " open", title, rows.size(), join(rows, ""));
}

std::vector<int> given_marks(const ClassMarks& marks) {
  std::vector<int> given;
  for (const auto& student : marks.students) {
    if (const auto mark = student.mark(marks.zeroed)) given.push_back(*mark);
  }
  std::ranges::sort(given);
  return given;
}

std::string tiles(const ClassMarks& marks, const std::vector<int>& given) {
  const auto tile = [](std::string_view tone, const auto& number, std::string_view label) {
    return fmt::format(R"(<div class="card {}"><b>{}</b>{}</div>)", tone, number, label);
  };
  const std::size_t size = given.size();
  std::string html = tile(
      "",
      size == 0
          ? "–"
          : fmt::format("{}/{}", (given[(size - 1) / 2] + given[size / 2]) / 2.0, marks.max_score),
      "median mark");
  for (const auto status :
       {Status::graded, Status::missing, Status::unreadable, Status::unmeasured})
    html += tile(marks.count(status) > 0 ? status_name(status) : "soft missing",
                 marks.count(status), status_name(status));
  return html;
}

std::string histogram(const std::vector<int>& given, int max_score) {
  const int step = max_score / 21 + 1;
  std::vector<int> counts(static_cast<std::size_t>(max_score / step) + 1);
  for (const int mark : given) ++counts[static_cast<std::size_t>(std::min(mark, max_score) / step)];
  const int tallest = std::max(1, std::ranges::max(counts));
  std::string html;
  int from = 0;
  for (const int count : counts) {
    html += fmt::format(R"(<div><span class="soft">{}</span><i style="height:{}px"></i>{}{}</div>)",
                        count > 0 ? std::to_string(count) : "", 100 * count / tallest, from,
                        step > 1 && from < max_score ? "+" : "");
    from += step;
  }
  return html;
}

/// The rows of "Needs a look".
struct Attention {
  explicit Attention(const ClassMarks& marks) {
    for (const auto& file : marks.unmatched)
      unmatched.push_back(list_row(escape_html(file.name), inline_html(file.reason)));
    for (std::size_t i = 0; i < marks.students.size(); ++i) {
      std::map<std::pair<Status, std::string>, Names> labs;
      for (const auto& sheet : marks.students[i].sheets) {
        if (sheet.status != Status::graded)
          labs[{sheet.status, sheet.reason}].push_back(sheet.grade.lab);
      }
      for (const auto& [why, names] : labs) {
        const bool all = names.size() == marks.labs.size();
        const auto what = all ? why.second : fmt::format("{}: {}", join(names), why.second);
        held[why.first].push_back(list_row(link(marks, i, names[0]), inline_html(what), names));
      }
      const Names about = marks.students[i].all_notes();
      if (!about.empty()) notes.push_back(list_row(link(marks, i), inline_html(join(about, " "))));
    }
  }

  [[nodiscard]] std::size_t count() const {
    std::size_t rows = unmatched.size() + notes.size();
    for (const auto& kind : held) rows += kind.second.size();
    return rows;
  }

  [[nodiscard]] std::string html() const {
    if (count() == 0) return R"(<span class="soft">Nothing: every student has a mark.</span>)";
    const auto list_of = [&](Status status, const std::string& words) {
      return held.contains(status) ? folded_list(tag(status) + words, held.at(status)) : "";
    };
    return folded_list(tag("unreadable", "unmatched") + " Given to nobody", unmatched) +
           list_of(Status::unreadable, " Held for you to read") +
           list_of(Status::unmeasured, " No measurement to mark against") +
           folded_list(tag("note", "note") + " About their files", notes) +
           list_of(Status::missing, " Not handed in");
  }

  Names unmatched;
  std::map<Status, Names> held;
  Names notes;
};

std::string top_of(std::string_view title, const Tally& tally, std::size_t most, bool as_code) {
  std::string rows;
  for (std::size_t i = 0; i < std::min(most, tally.size()); ++i) {
    const auto& [text, count] = tally[i];
    rows += fmt::format(R"(<tr><td class="count">{} ×<td>{})", count,
                        as_code ? "<code>" + escape_html(text) + "</code>" : inline_html(text));
  }
  return rows.empty() ? "" : fmt::format("<h4>{}</h4><table>{}</table>", title, rows);
}

std::string questions(const ClassMarks& marks) {
  std::string html;
  for (const auto& question : summarise_questions(marks)) {
    html += fmt::format(
        R"(<div class="card"><p class="eyebrow">{}</p><h3>{}</h3>)"
        R"(<div class="meter"><i style="width:{}%"></i></div><span class="soft">{} of {} have full marks</span>)"
        "{}{}</div>\n",
        escape_html(question.lab), inline_html(question.ask),
        100 * question.full_marks / question.answers, question.full_marks, question.answers,
        top_of("Commonest wrong causes", question.wrong_causes, 3, false),
        top_of("True claims that earned nothing", question.idle_claims, 5, true));
  }
  return html;
}

std::string look_alikes(const ClassMarks& marks) {
  Names rows;
  for (const auto& group : marks.look_alikes) {
    Names links;
    for (const auto student : group.students) links.push_back(link(marks, student, group.lab));
    rows.push_back(list_row(escape_html(group.lab), join(links, " · ")));
  }
  return rows.empty() ? R"(<span class="soft">None.</span>)" : folded_list("Groups", rows);
}

}  // namespace

std::string class_report(const ClassMarks& marks) {
  const auto given = given_marks(marks);
  const std::string summary =
      fmt::format("{} · {}", counted(marks.students.size(), "student"), join(marks.labs));
  const Attention attention(marks);
  const ShownNumbers shown(marks);
  return fill_page("report.html", {{"title", escape_html(marks.title)},
                                   {"summary", escape_html(summary)},
                                   {"tiles", tiles(marks, given)},
                                   {"histogram", histogram(given, marks.max_score)},
                                   {"attention_count", std::to_string(attention.count())},
                                   {"attention", attention.html()},
                                   {"questions", questions(marks)},
                                   {"look_alikes", look_alikes(marks)},
                                   {"students", report::students(marks, shown)},
                                   {"templates", report::templates(shown)},
                                   {"overrides", report::overrides_data(marks)}});
}

}  // namespace cuwhy::classroom
