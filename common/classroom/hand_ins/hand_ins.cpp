// Decides whose each file is. What a file says about its author is never used.

#include "classroom/hand_ins/hand_ins.hpp"

#include <algorithm>

#include "classroom/hand_ins/lms_names.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('/')); }
std::string_view rest_of(std::string_view path) { return path.substr(path.find('/') + 1); }

// Moodle numbers teams and students separately, so a team's number can be a student's too.
bool could_be(const LmsName& named, const Student& student) {
  if (named.lms != Lms::moodle || student.name.empty()) return true;
  const std::string name = lower(named.name);
  if (name == "participant") return true;
  const std::string own = lower(replace_all(student.name, ",", " "));
  return std::ranges::any_of(split(own, ' '),
                             [&](auto word) { return !word.empty() && contains(name, word); });
}

// A folder's name has no extension to drop.
std::string_view stem_of(std::string_view path) {
  return contains(path, "/") ? first_part(path) : path.substr(0, path.rfind('.'));
}

std::optional<std::size_t> listed_owner(std::string_view path, const Roster& roster) {
  const LmsName named = parse_lms_name(first_part(path));
  for (const auto& number : named.numbers) {
    auto found = roster.with_number(number);
    if (!found && named.lms == Lms::canvas && !roster.has_numbers()) found = roster.with_id(number);
    if (found && could_be(named, roster.students()[*found])) return found;
  }
  if (named.lms == Lms::moodle || (named.lms == Lms::canvas && roster.has_numbers()))
    return std::nullopt;
  // `ada`, `ada.md`, `ada (1).md` and `ada_week3.zip` are Ada's, but `ada.king.md` is not.
  // The longest id wins, in case `ada_king` is on the roster too.
  auto found = roster.called(first_part(path));
  for (auto id = stem_of(path); !found && !id.empty();) {
    found = roster.called(id);
    const auto cut = id.find_last_of(" _");
    id = id.substr(0, cut == std::string_view::npos ? 0 : cut);
  }
  return found;
}

std::size_t enrol_owner(std::string_view path, Roster& roster) {
  const LmsName named = parse_lms_name(first_part(path));
  const std::string id(named.lms != Lms::none ? named.numbers[0] : stem_of(path));
  if (const auto known = roster.with_id(id)) return *known;
  return roster.add({.id = id, .name = named.name});
}

// Zipping or unzipping a download often puts one more folder around it.
bool is_wrapped(const std::vector<StoredFile>& files, const Roster& roster, bool zipped) {
  const std::string_view top = first_part(files[0].path);
  if (parse_lms_name(top).lms != Lms::none || listed_owner(files[0].path, roster)) return false;
  return std::ranges::all_of(files, [&](const StoredFile& file) {
    return contains(file.path, "/") && first_part(file.path) == top &&
           (zipped || parse_lms_name(first_part(rest_of(file.path))).lms != Lms::none);
  });
}

}  // namespace

HandIns collect_hand_ins(const std::vector<Path>& paths, Roster& roster, const Path& skipped) {
  const bool listed = !roster.students().empty();
  HandIns hand_ins;
  hand_ins.by_student.resize(roster.students().size());
  for (const auto& path : paths) {
    auto files = at_place(path.string(), [&] { return open_files(path, skipped); });
    if (files.empty()) fail("{}: there are no files in it", path.string());
    const bool wrapped = is_wrapped(files, roster, !is_directory(path));
    for (auto& file : files) {
      if (wrapped) file.path = std::string(rest_of(file.path));
      const auto owner = listed ? listed_owner(file.path, roster) : enrol_owner(file.path, roster);
      if (!owner) {
        hand_ins.strays.push_back(file.path);
        continue;
      }
      hand_ins.by_student.resize(roster.students().size());
      HandIn& hand_in = hand_ins.by_student[*owner];
      hand_in.late |= parse_lms_name(first_part(file.path)).late;
      hand_in.files.push_back(std::move(file));
    }
  }
  return hand_ins;
}

}  // namespace cuwhy::classroom
