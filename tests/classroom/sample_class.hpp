#pragma once

#include "classroom/assign/coursework.hpp"
#include "support/json.hpp"
#include "testing/testing.hpp"

namespace cuwhy::classroom::tests {

using namespace testing;

/// A file of format-1/, the fixtures that every release must go on reading.
Path fixture(const Path& name);
std::string read_all(const Path& file);

/// The fixtures' assignment: the four pools, worth 3 points each.
const Coursework& week3();

/// Ticks a box in a blank sheet and writes under it, as a student does.
std::string answer_in(std::string sheets, const std::string& option, const std::string& words);

/// A student's handout with the first `right` sheets answered rightly and the rest wrongly.
std::string answer(std::string handout, const Student& student, std::size_t right = 4,
                   const std::string& words = "");

/// The JSON in a handout page, which is all that the page knows of the class.
std::string handout_data(const std::string& page);

/// A folder in which to run the instructor's commands.
class ClassTest : public ::testing::Test {
 protected:
  [[nodiscard]] Path at(const Path& name) const { return folder_.path() / name; }

  /// The answered sheets of a student of the fixtures' roster.
  static std::string sheets_of(const std::string& id, std::size_t right = 4,
                               const std::string& words = "");

  /// Runs `cuwhy grade`, with its results in out/.
  [[nodiscard]] Finished grade(const Path& hand_ins, Names options) const;
  [[nodiscard]] Finished grade_week3(Names options = {}) const;

  [[nodiscard]] Json results() const;
  [[nodiscard]] Json result_of(const std::string& id) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace cuwhy::classroom::tests
