#pragma once

#include "exercise/judging/exercise.hpp"
#include "testing/testing.hpp"

namespace cuwhy::exercise::tests {

using namespace testing;

inline Exercises& exercises() {
  static Exercises all(the_course());
  return all;
}

inline std::string solution(const std::string& lab) {
  return read_source("solutions/" + lab + ".cu");
}

/// The lab's solution with `first` at the start of its kernel, and `declarations` before it.
inline std::string solution_with(const std::string& lab, const std::string& first,
                                 const std::string& declarations = "") {
  std::string source = solution(lab);
  source.insert(source.find('{', source.find("__global__")) + 1, first);
  return declarations + "\n" + source;
}

}  // namespace cuwhy::exercise::tests
