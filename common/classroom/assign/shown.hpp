#pragma once

#include <memory>
#include <mutex>
#include <tuple>

#include "classroom/assign/coursework.hpp"
#include "report/table.hpp"

namespace cuwhy::classroom {

/// The numbers or the kernel that one question put before a student. It holds no answer.
struct Exhibit {
  std::string caption{};
  Table table{};
  std::string code{};
};

/// `lab` is the manifest of a student's draw, and `question` is one of its own.
Exhibit exhibit_of(const course::Manifest& lab, const course::Question& question,
                   const Measurement& measurement);

/// What an instructor needs beside an answer to judge it.
struct Shown {
  struct Cause {
    std::string id;
    std::string text;
  };
  Exhibit exhibit{};
  std::vector<Cause> causes{};
  std::string true_cause{};  ///< Its id.
  std::string measured{};    ///< What a prediction should have given.
};

/// One for each question of a sheet. Students who were shown the same have the same object.
using ShownSheet = std::vector<std::shared_ptr<const Shown>>;

/// Makes each `Shown` once for a whole class. Any thread may ask.
class ShownQuestions {
 public:
  ShownSheet of(const Task& task, const Setting& setting, std::uint64_t unseen) const;

 private:
  using Key = std::tuple<const course::Question*, const course::SheetRubric*, std::uint64_t>;
  mutable std::mutex making_;
  mutable std::map<Key, std::shared_ptr<const Shown>> made_;
};

}  // namespace cuwhy::classroom
