#include <algorithm>

#include "classroom/roster/roster.hpp"
#include "input/decode.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

constexpr std::size_t max_title_rows = 10;

std::string plain(std::string_view heading) {
  std::string kept = lower(heading);
  std::erase_if(kept, [](char c) {
    return static_cast<unsigned char>(c) < 0x80 && !is_letter(c) && !is_digit(c);
  });
  return kept;
}

std::vector<std::size_t> columns_called(const CsvRow& heading, const Names& names) {
  std::vector<std::size_t> columns;
  for (const auto& name : names) {
    if (const auto column = find_column(heading, name)) columns.push_back(*column);
  }
  return columns;
}

// The first that a student has is their id, so this order is part of the assignment format.
std::vector<std::size_t> id_columns(const CsvRow& heading) {
  return columns_called(
      heading, {"id", "student id", "sid", "student number", "email", "email address", "username",
                "login", "id number", "user id", "sis login id", "sis user id", "netid"});
}

// "Participant 3101", in any language.
std::string participant_number(std::string_view cell) {
  const auto number = cell.substr(cell.find_last_not_of("0123456789") + 1);
  return std::string(number.size() < cell.size() ? number : "");
}

Lms lms_of(const CsvRow& heading, const CsvRow* next) {
  if (find_column(heading, "id") && find_column(heading, "section") &&
      (find_column(heading, "student") || has(heading.cells, "LastName")))
    return Lms::canvas;
  const auto identifier = find_column(heading, "identifier");
  if (next == nullptr || participant_number(next->at(identifier.value_or(0))).empty())
    return Lms::none;
  if (identifier) return Lms::moodle;
  // Moodle translates its headings, but its worksheet has seven columns or more in any language.
  const auto filled = std::ranges::count_if(heading.cells, [](auto& c) { return !c.empty(); });
  return filled >= 7 && contains(next->at(0), " ") ? Lms::moodle : Lms::none;
}

// The table from its heading on; empty if this separator shows no heading.
Roster table_with(std::string_view text, char separator) {
  Roster roster;
  auto rows = parse_csv(text, separator);
  for (std::size_t i = 0; i < std::min(rows.size(), max_title_rows); ++i) {
    roster.lms = lms_of(rows[i], i + 1 < rows.size() ? &rows[i + 1] : nullptr);
    if (roster.lms == Lms::none && id_columns(rows[i]).empty()) continue;
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(i));
    roster.table = std::move(rows);
    break;
  }
  return roster;
}

Roster find_table(std::string_view text) {
  Roster widest;
  std::string complaint =
      "there is no heading row with a column called id, email or username. Add one, or export "
      "the Canvas gradebook or the Moodle grading worksheet";
  for (const char separator : {'\t', ';', ','}) {
    try {
      Roster roster = table_with(text, separator);
      if (!roster.table.empty() &&
          (widest.table.empty() || roster.table[0].cells.size() >= widest.table[0].cells.size()))
        widest = std::move(roster);
    } catch (const Error& error) {
      complaint = error.what();
    }
  }
  if (widest.table.empty()) fail("{}", complaint);
  return widest;
}

void check_id(std::string_view id) {
  if (id.empty()) fail("this student has no id");
  if (plain(id).empty()) fail("`{}` is not an id: it has no letter or digit", id);
  if (id.size() > max_id_bytes) fail("the id is over the limit of {} bytes", max_id_bytes);
  const bool numeric = id.find_first_not_of("0123456789.,E+ '") == std::string_view::npos;
  if (numeric && is_digit(id[0]) && id.find_first_of(".,+ '") != std::string_view::npos)
    fail("a spreadsheet has rewritten the id `{}` as a number. Format that column as text", id);
}

class StudentReader {
 public:
  explicit StudentReader(const Roster& roster)
      : lms_(roster.lms), width_(roster.table[0].cells.size()), ids_(id_columns(roster.table[0])) {
    const CsvRow& heading = roster.table[0];
    names_ = columns_called(heading, {"name", "full name", "student", "student name"});
    names_.resize(std::min<std::size_t>(names_.size(), 1));
    if (names_.empty()) names_ = columns_called(heading, {"first name", "last name", "surname"});
    if (lms_ != Lms::moodle) return;
    identifier_ = find_column(heading, "identifier").value_or(0);
    std::erase(ids_, identifier_);
    if (find_column(heading, "identifier") || !names_.empty() || roster.table.size() < 2) return;
    // Translated headings: the address shows its own column, and the name comes before it.
    const Names& cells = roster.table[1].cells;
    const auto address = std::ranges::find_if(cells, [](auto& c) { return contains(c, "@"); });
    if (address == cells.end()) return;
    ids_.insert(ids_.begin(), static_cast<std::size_t>(address - cells.begin()));
    names_ = {1};
  }

  /// Nothing for the rows of a Canvas gradebook that are not students.
  [[nodiscard]] std::optional<Student> read(const CsvRow& row) const {
    for (std::size_t extra = width_; extra < row.cells.size(); ++extra) {
      if (!row.at(extra).empty())
        fail("there are more cells than headings. Put quotes around a cell that has a comma");
    }
    Student student{.aliases = cells(row, ids_)};
    student.name = join(cells(row, names_), " ");
    if (lms_ == Lms::canvas) {
      if (student.aliases.empty() || has({"Student, Test", "Test Student"}, student.name))
        return std::nullopt;
      student.number = row.at(ids_[0]);
    } else if (lms_ == Lms::moodle) {
      student.number = participant_number(row.at(identifier_));
      if (student.aliases.empty()) student.aliases.push_back(student.number);
    }
    if (!student.aliases.empty()) {
      student.id = student.aliases[0];
      student.aliases.erase(student.aliases.begin());
    }
    check_id(student.id);
    return student;
  }

 private:
  static Names cells(const CsvRow& row, const std::vector<std::size_t>& columns) {
    Names filled;
    for (const auto column : columns) {
      if (!row.at(column).empty()) filled.emplace_back(row.at(column));
    }
    return filled;
  }

  Lms lms_;
  std::size_t width_;
  std::size_t identifier_ = 0;
  std::vector<std::size_t> ids_;
  std::vector<std::size_t> names_;
};

}  // namespace

std::optional<std::size_t> find_column(const CsvRow& heading, std::string_view name) {
  const auto found = std::ranges::find(heading.cells, plain(name), plain);
  if (found == heading.cells.end()) return std::nullopt;
  return static_cast<std::size_t>(found - heading.cells.begin());
}

Roster parse_roster(std::string_view bytes) {
  Roster roster = find_table(decode_text(bytes));
  const StudentReader reader(roster);
  for (std::size_t i = 1; i < roster.table.size(); ++i) {
    const CsvRow& row = roster.table[i];
    if (row.cells == roster.table[0].cells) continue;
    at_place(fmt::format("line {}", row.line), [&] {
      if (auto student = reader.read(row)) {
        student->row = i;
        roster.add(std::move(*student));
      }
    });
  }
  if (roster.students().empty()) fail("it lists no students");
  return roster;
}

Roster read_roster(const Path& file) {
  const std::string bytes = read_file(file, max_roster_bytes);
  return at_place(file.string(), [&] { return parse_roster(bytes); });
}

}  // namespace cuwhy::classroom
