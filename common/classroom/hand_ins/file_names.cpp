#include "classroom/hand_ins/file_names.hpp"

#include <algorithm>

namespace cuwhy::classroom {
namespace {

constexpr std::string_view between_words = " _-()[],+&/";
constexpr std::size_t longest_name = 255;

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size();) {
    const auto end = std::min(text.find_first_of(between_words, at), text.size());
    if (end > at) words.push_back(text.substr(at, end - at));
    at = end + 1;
  }
  return words;
}

std::string name_key(std::string_view name) {
  std::string key = without_accents(name);
  std::erase_if(key,
                [](char c) { return c == '\'' || c == '.' || contains(between_words, {&c, 1}); });
  return key;
}

bool is_year(std::string_view word) {
  return word.size() == 4 && is_number(word) && (word.starts_with("19") || word.starts_with("20"));
}

bool is_day_or_month(std::string_view word) {
  return is_number(word) && (word.size() == 1 || (word.size() == 2 && word <= "31"));
}

// In `10_05_2026_7.md` the student is 7, as in `7_10_05_2026.md`.
std::string_view after_date(std::string_view text) {
  const std::size_t length = date_length(text);
  if (length == 0 || date_length(text.substr(text.find_first_of(between_words) + 1)) > 0)
    return text;
  return text.substr(std::min(length + 1, text.size()));
}

}  // namespace

std::string_view without_extensions(std::string_view name) {
  name = name.substr(0, name.rfind('.'));
  const auto dot = name.rfind('.');
  // Notepad saves `ada.md.txt`, and Google Docs exports `ada.docx.md`.
  const bool doubled =
      dot != std::string_view::npos &&
      has({".md", ".markdown", ".txt", ".cu", ".docx", ".odt", ".rtf"}, lower(name.substr(dot)));
  return doubled ? name.substr(0, dot) : name;
}

std::size_t date_length(std::string_view text) {
  const auto words = words_of(text.substr(0, text.find('.')).substr(0, longest_name));
  if (words.size() < 3 || words[0].data() != text.data() || !is_day_or_month(words[1])) return 0;
  const bool is_date = (is_year(words[0]) && is_day_or_month(words[2])) ||
                       (is_day_or_month(words[0]) && is_year(words[2]));
  return is_date ? static_cast<std::size_t>(words[2].end() - text.begin()) : 0;
}

NameIndex::NameIndex(const Roster& roster) {
  for (std::size_t i = 0; i < roster.students().size(); ++i) {
    const Student& student = roster.students()[i];
    Names ids{student.id};
    std::ranges::copy_if(student.aliases, std::back_inserter(ids),
                         [&](const auto& alias) { return !roster.with_id(alias); });
    ids_[id_key(safe_name(student.id))].insert(i);
    for (const auto& id : ids) {
      ids_[id_key(id)].insert(i);
      ids_[id_key(underscored_name(id))].insert(i);
      unaccented_[without_accents(id)].insert(i);
      names_[name_key(id.substr(0, id.find('@')))].insert(i);
    }
    if (!student.name.empty()) names_[name_key(student.name)].insert(i);
  }
}

Students NameIndex::spelled(std::string_view text) const {
  if (const auto found = ids_.find(id_key(text)); found != ids_.end()) return found->second;
  const auto found = unaccented_.find(without_accents(text));
  return found == unaccented_.end() ? Students{} : found->second;
}

std::pair<Students, std::size_t> NameIndex::longest_id(std::string_view text) const {
  for (auto id = text.substr(0, longest_name); !id.empty();) {
    if (Students found = spelled(id); !found.empty()) return {std::move(found), id.size()};
    const auto cut = id.find_last_of(between_words);
    id = id.substr(0, cut == std::string_view::npos ? 0 : cut);
  }
  return {};
}

Students NameIndex::beginning(std::string_view name, bool is_folder) const {
  if (Students whole = spelled(name); !whole.empty()) return whole;
  const std::string_view stem = is_folder ? name : without_extensions(name);
  if (Students whole = spelled(stem); !whole.empty()) return whole;
  return longest_id(after_date(stem)).first;
}

Students NameIndex::authors(std::string_view name, bool is_folder) const {
  Students found = beginning(name, is_folder);
  if (found.empty()) return found;
  const std::string_view stem = after_date(is_folder ? name : without_extensions(name));
  for (const auto word : words_of(stem.substr(longest_id(stem).second).substr(0, longest_name))) {
    // A short number is more likely a week, a date or a copy's.
    if (!is_number(word) || word.size() > 4) found.merge(spelled(word));
  }
  return found;
}

Students NameIndex::mentioned(std::string_view path) const {
  constexpr std::size_t most_words = 4;
  const auto words = words_of(without_extensions(path).substr(0, longest_name));
  Students found;
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = first; last < std::min(words.size(), first + most_words); ++last) {
      const std::string_view phrase(words[first].begin(), words[last].end());
      found.merge(spelled(phrase));
      if (const auto named = names_.find(name_key(phrase)); named != names_.end())
        found.insert(named->second.begin(), named->second.end());
    }
  }
  return found;
}

}  // namespace cuwhy::classroom
