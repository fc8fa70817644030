#pragma once

#include <unordered_map>

#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

/// Numbers what the class was shown, in order of first use, so that a file holds each once.
struct ShownNumbers {
  explicit ShownNumbers(const ClassMarks& marks) {
    for (const auto& student : marks.students) {
      for (const auto& sheet : student.sheets) {
        for (const auto& shown : sheet.shown) {
          if (number_of.try_emplace(shown.get(), all.size()).second) all.push_back(shown.get());
        }
      }
    }
  }

  std::vector<const Shown*> all;
  std::unordered_map<const Shown*, std::size_t> number_of;
};

}  // namespace cuwhy::classroom
