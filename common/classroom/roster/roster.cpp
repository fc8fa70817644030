#include "classroom/roster/roster.hpp"

#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

template <class Index>
std::optional<std::size_t> look_up(const Index& index, std::string_view id) {
  const auto found = index.find(id_key(id));
  return found == index.end() ? std::nullopt : found->second;
}

template <class Index>
void enter(Index& index, std::string_view id, std::size_t student) {
  if (id.empty()) return;
  const auto [entry, is_new] = index.emplace(id_key(id), student);
  if (!is_new && entry->second != student) entry->second.reset();
}

}  // namespace

std::size_t Roster::add(Student student) {
  const std::size_t index = students_.size();
  if (!ids_.emplace(id_key(student.id), index).second)
    fail("the id `{}` is listed twice", student.id);
  enter(numbers_, student.number, index);
  enter(known_, student.id, index);
  for (const auto& alias : student.aliases) enter(known_, alias, index);
  students_.push_back(std::move(student));
  return index;
}

std::optional<std::size_t> Roster::with_id(std::string_view id) const { return look_up(ids_, id); }

std::optional<std::size_t> Roster::with_number(std::string_view number) const {
  return look_up(numbers_, number);
}

std::optional<std::size_t> Roster::known_as(std::string_view id) const {
  return look_up(known_, id);
}

std::optional<std::size_t> Roster::called(std::string_view id) const {
  const auto own = with_id(id);
  return own ? own : known_as(id);
}

std::optional<std::size_t> Roster::match(const Student& other, Lms their_lms) const {
  if (lms == their_lms) {
    if (const auto same = with_id(other.id); same || lms == Lms::canvas) return same;
  }
  // Aliases come first, because an LMS's own number can be someone else's student number.
  for (const auto& alias : other.aliases) {
    if (const auto found = known_as(alias)) return found;
  }
  return known_as(other.id);
}

void Roster::take_numbers(const Roster& exported) {
  numbers_.clear();
  for (const auto& student : exported.students()) {
    if (const auto own = match(student, exported.lms)) enter(numbers_, student.number, *own);
  }
}

}  // namespace cuwhy::classroom
