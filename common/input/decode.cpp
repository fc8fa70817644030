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

// Bytes that are not text in that encoding come back as they are, for plain_text to refuse.
std::string to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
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
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return plain_text(to_utf8(std::string(bytes), "UTF-16"));
  const bool binary = bytes.find('\0') != std::string_view::npos;
  if (binary || utf8::starts_with_bom(bytes) || utf8::is_valid(bytes)) return plain_text(bytes);
  return plain_text(to_utf8(std::string(bytes), "WINDOWS-1252"));
}

#endif

}  // namespace cuwhy
