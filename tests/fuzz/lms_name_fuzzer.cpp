#include "classroom/hand_ins/file_names.hpp"
#include "classroom/hand_ins/lms_names.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
  using namespace cuwhy;
  const classroom::LmsName named = classroom::parse_lms_name(input);
  require(named.numbers.empty() == (named.lms == classroom::Lms::none),
          "an LMS's name has a number");
  for (const auto& number : named.numbers)
    require(!number.empty() && contains(input, number), "the number is in the name");

  const classroom::LmsName uploaded =
      classroom::parse_lms_name("byronada_4711_990001_" + std::string(input));
  require(uploaded.numbers.at(0) == "4711", "a file's own name cannot change whose it is");

  static const classroom::NameIndex index(classroom::parse_roster("id\nada\nzoë\n7\n"));
  require(index.authors("zoë_" + std::string(input) + ".md", false).contains(1),
          "what follows an id cannot take the file from its owner");
  require(index.mentioned(input).size() <= 3, "only students are mentioned");

  const std::string safe = classroom::safe_name(input);
  require(!contains(safe, "/") && !safe.starts_with('.'), "an id cannot leave its folder");
}
