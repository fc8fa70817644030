#pragma once

#include <set>

#include "classroom/roster/roster.hpp"

namespace cuwhy::classroom {

/// Places in the roster.
using Students = std::set<std::size_t>;

/// Finds students in the names that people give to files.
class NameIndex {
 public:
  explicit NameIndex(const Roster& roster);

  /// Those who have this id, or were given a file of this name.
  [[nodiscard]] Students spelled(std::string_view text) const;

  /// Those whose id begins the name of a file or folder: `ada`, `ada(1).md` and `ada-week3.zip`
  /// are Ada's, but `ada.king.md` is not. Of `ada` and `ada_king`, the longer has it.
  [[nodiscard]] Students beginning(std::string_view name, bool is_folder) const;

  /// Those whose id or name stands anywhere in a path. Too loose to decide an owner alone.
  [[nodiscard]] Students mentioned(std::string_view path) const;

  /// Those whose id begins the name, and any whose id follows it, as in `ada and grace.md`.
  [[nodiscard]] Students authors(std::string_view name, bool is_folder) const;

 private:
  using Spellings = std::map<std::string, Students>;
  [[nodiscard]] std::pair<Students, std::size_t> longest_id(std::string_view text) const;

  Spellings ids_;  ///< Ids, aliases, and the file names that cuwhy made from them.
  Spellings unaccented_;
  Spellings names_;
};

/// A file's name without its extension, or without both of `.md.txt`.
std::string_view without_extensions(std::string_view name);

/// The length of the date that begins the text, such as `10_05_2026`; 0 if none does.
std::size_t date_length(std::string_view text);

}  // namespace cuwhy::classroom
