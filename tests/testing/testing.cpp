#include "testing/testing.hpp"

#include <algorithm>

namespace cuwhy::testing {

Path source_folder() { return CUWHY_SOURCE; }

std::string read_source(const Path& relative) {
  return read_file(source_folder() / relative, mebibyte);
}

course::Course& the_course() {
  static course::Course labs;
  return labs;
}

Names lab_names(bool pools) {
  Names names;
  for (const course::Lab* lab : pools ? the_course().all() : the_course().chapters())
    names.push_back(lab->manifest.name);
  return names;
}

Finished run_cuwhy(Names arguments) {
  arguments.insert(arguments.begin(), program_folder() / "cuwhy");
  return run_program(arguments, Errors::captured);
}

std::string name_after(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace_if(name, [](char c) { return !is_word(c); }, '_');
  return name;
}

}  // namespace cuwhy::testing
