#include "input/decode.hpp"

#include "support/text.hpp"

namespace cuwhy {

std::string decode_text(std::string_view bytes) { return plain_text(bytes); }

}  // namespace cuwhy
