#include "course/labs/manifest.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
  using namespace cuwhy;
  const course::Manifest lab = course::parse_manifest("lab", input);
  require(lab.sweep().size() <= course::max_settings, "the sweep is within its limit");
}
