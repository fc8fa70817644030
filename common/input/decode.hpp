#pragma once

#include <string>
#include <string_view>

namespace cuwhy {

/// The text of a file that a person saved, as UTF-8 with plain line ends and spaces. The file may
/// be UTF-8, UTF-16 with a byte order mark, or Windows-1252.
std::string decode_text(std::string_view bytes);

}  // namespace cuwhy
