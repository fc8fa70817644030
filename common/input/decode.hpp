#pragma once

#include <string>
#include <string_view>

namespace cuwhy {

/// The text of a file that a person saved, as UTF-8 with plain line ends and spaces.
std::string decode_text(std::string_view bytes);

}  // namespace cuwhy
