#pragma once

#include "course/labs/manifest.hpp"

namespace cuwhy::classroom {

/// One student's version of one lab. It depends on the secret, their id and the lab alone, and
/// on no library's random numbers, so that a stored assignment grades the same in every release.
class Draw {
 public:
  Draw(const course::Manifest& lab, std::string_view secret, std::string_view student);

  [[nodiscard]] const Setting& shown() const { return shown_; }

  /// Picks the run that their predictions are about. With no secret, it is the practice sheet's.
  [[nodiscard]] std::uint64_t unseen() const { return unseen_; }

  /// Printed on the sheet. It shows whose sheet this is and that the draw has not changed since.
  [[nodiscard]] std::string code() const;

  /// The lab at this student's settings, with their second kernel and their order of causes.
  [[nodiscard]] course::Manifest manifest() const;

 private:
  [[nodiscard]] std::uint64_t number(std::string_view purpose) const;

  const course::Manifest& lab_;
  std::string seed_;
  Setting shown_;
  std::uint64_t unseen_ = 0;
};

/// Every setting that a student may be shown.
std::vector<Setting> drawable_settings(const course::Manifest& lab);

/// The lab as it is asked at one of those.
course::Manifest asked_at(course::Manifest lab, const Setting& shown);

}  // namespace cuwhy::classroom
