#include "input/decode.hpp"

#include <iconv.h>
#include <utf8.h>

#include <cstdint>

#include "support/text.hpp"

namespace cuwhy {

#ifdef __EMSCRIPTEN__

// The browser has decoded the file already.
std::string decode_text(std::string_view bytes) { return plain_text(bytes); }

#else

namespace {

// Bytes that are not such text come back as they are, for plain_text to refuse.
std::string from_windows_1252(std::string bytes) {
  iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  return unread == 0 ? text.substr(0, text.size() - room) : bytes;
}

}  // namespace

// Libraries that guess the encoding from letter frequencies misread short files, even valid UTF-8:
// uchardet turns a roster's `josé` into `josÃ©` or `josť`. So nothing is guessed from the letters.
std::string decode_text(std::string_view bytes) {
  const bool utf16_or_binary = bytes.find('\0') != std::string_view::npos;
  if (utf16_or_binary || utf8::starts_with_bom(bytes) || utf8::is_valid(bytes))
    return plain_text(bytes);
  return plain_text(from_windows_1252(std::string(bytes)));
}

#endif

}  // namespace cuwhy
