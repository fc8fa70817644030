#include "input/measurement_file.hpp"

#include "input/decode.hpp"
#include "support/fail.hpp"

namespace cuwhy {

Measurement load_measurement(const Path& file, Measurement (*parse)(std::string_view)) {
  const std::string bytes = read_file(file, max_measurement_bytes);
  return at_place(file.string(), [&] { return parse(decode_text(bytes)); });
}

}  // namespace cuwhy
