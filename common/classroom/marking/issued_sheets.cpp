#include "classroom/marking/issued_sheets.hpp"

#include <fmt/format.h>

#include <utility>

namespace cuwhy::classroom {

Names IssuedSheets::ids_of(const Student& student) const {
  Names ids{student.id};
  for (const auto& alias : student.aliases) {
    if (!roster_.with_id(alias) && roster_.known_as(alias)) ids.push_back(alias);
  }
  // cuwhy 0.1 took this for the id in some of Moodle's translations.
  if (!student.identifier.empty()) ids.push_back(student.identifier);
  return ids;
}

std::optional<std::string> IssuedSheets::id_issued_to(const Task& task, const course::Sheet& sheet,
                                                      const Student& student) const {
  const std::string code = StudentLabel(sheet.student).code;
  if (code.empty() || work_.assignment().secret.empty()) return std::nullopt;
  for (const auto& id : ids_of(student)) {
    if (work_.draw(task, {.id = id}).code() == code) return id;
  }
  return std::nullopt;
}

void IssuedSheets::make_indexes() const {
  names_ = std::make_unique<NameIndex>(roster_);
  for (std::size_t i = 0; i < roster_.students().size(); ++i) {
    for (const auto& id : ids_of(roster_.students()[i])) {
      for (const auto& task : work_.tasks())
        by_lab_and_code_[task.manifest.name + work_.draw(task, {.id = id}).code()] = i;
    }
  }
}

Students IssuedSheets::named_by(const course::Sheet& sheet) const {
  if (sheet.student.empty()) return {};
  std::call_once(indexed_, [&] { make_indexes(); });
  const StudentLabel label(sheet.student);
  const auto found = by_lab_and_code_.find(sheet.lab + label.code);
  return found != by_lab_and_code_.end() ? Students{found->second} : names_->spelled(label.name);
}

void IssuedSheets::settle_strays(HandIns& hand_ins) const {
  for (auto& stray : std::exchange(hand_ins.strays, {})) {
    Students labelled;
    for (const auto& found : read_hand_in({.files = {stray.file}}).sheets)
      labelled.merge(named_by(found.sheet));
    if (labelled.size() == 1) {
      const std::size_t student = *labelled.begin();
      HandIn& hand_in = hand_ins.by_student[student];
      if (stray.fits.contains(student) || stray.mentions.contains(student)) {
        hand_in.files.push_back(std::move(stray.file));
        continue;
      }
      hand_in.notes.push_back(
          fmt::format("{} has their sheets, but its name does not say so.", stray.file.path));
    }
    for (const auto student : stray.fits) {
      hand_ins.by_student[student].doubts.push_back(
          fmt::format("{}: its name fits more than one student", stray.file.path));
    }
    hand_ins.strays.push_back(std::move(stray));
  }
}

}  // namespace cuwhy::classroom
