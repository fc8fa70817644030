#pragma once

#include <map>
#include <optional>

#include "classroom/roster/csv.hpp"
#include "classroom/roster/ids.hpp"
#include "support/files.hpp"

namespace cuwhy::classroom {

constexpr std::size_t max_roster_bytes = 16 * mebibyte;
constexpr std::size_t max_id_bytes = 200;

enum class Lms { none, canvas, moodle };

struct Student {
  std::string id{};  ///< What the draws depend on.
  std::string name{};
  Names aliases{};           ///< Login, e-mail address and the like.
  std::string number{};      ///< What the LMS calls them in file names.
  std::string identifier{};  ///< Moodle's "Participant 3101".
  std::size_t row = 0;       ///< Their place in the roster's table.

  [[nodiscard]] std::string display_name() const {
    return name.empty() ? id : name + " (" + id + ")";
  }
};

/// The students of a class, and the table that they came from.
class Roster {
 public:
  Lms lms = Lms::none;
  std::vector<CsvRow> table;  ///< The first row is the heading.
  Names notes;                ///< The lines that were not read as students.

  [[nodiscard]] const std::vector<Student>& students() const { return students_; }

  /// Returns the student's index. Throws if their id is taken.
  std::size_t add(Student student);

  [[nodiscard]] std::optional<std::size_t> with_id(std::string_view id) const;
  [[nodiscard]] std::optional<std::size_t> with_number(std::string_view number) const;
  [[nodiscard]] bool has_numbers() const { return !numbers_.empty(); }

  /// By id or alias. One that two students share finds neither.
  [[nodiscard]] std::optional<std::size_t> known_as(std::string_view id) const;

  /// Like known_as, but a student's own id comes before anyone's alias.
  [[nodiscard]] std::optional<std::size_t> called(std::string_view id) const;

  /// The entry here for a student of another roster.
  [[nodiscard]] std::optional<std::size_t> match(const Student& other, Lms their_lms) const;

  /// Uses the LMS numbers of a newer export. Moodle's differ from one assignment to the next.
  void take_numbers(const Roster& exported);

 private:
  using Index = std::map<std::string, std::optional<std::size_t>>;
  std::vector<Student> students_;
  Index ids_;
  Index numbers_;
  Index known_;
};

/// Reads plain CSV, a Canvas gradebook or a Moodle grading worksheet.
Roster parse_roster(std::string_view bytes);
Roster read_roster(const Path& file);

/// The column with this heading, whatever its case, spacing and punctuation.
std::optional<std::size_t> find_column(const CsvRow& heading, std::string_view name);

/// Whether this is the row in which Canvas gives each column's maximum.
bool is_points_possible(const CsvRow& row);

}  // namespace cuwhy::classroom
