#include "input/decode.hpp"

#include "support/text.hpp"

#ifdef __EMSCRIPTEN__

// The browser has decoded the file already.
std::string cuwhy::decode_text(std::string_view bytes) { return plain_text(bytes); }

#else

#include <iconv.h>
#include <magic.h>

#include <map>
#include <memory>

#include "support/fail.hpp"

namespace cuwhy {
namespace {

// libmagic goes by which bytes are legal. Libraries that go by letter frequencies, as uchardet and
// ICU do, misread short files: a roster's `josé` can become `josť`.
std::string_view encoding_of(std::string_view bytes) {
  thread_local const auto magic = [] {
    std::unique_ptr<magic_set, void (*)(magic_t)> opened(magic_open(MAGIC_MIME_ENCODING),
                                                         magic_close);
    const std::size_t whole_file = SIZE_MAX;
    // Encodings need no database of file types.
    if (!opened || magic_load(opened.get(), "/dev/null") != 0 ||
        magic_setparam(opened.get(), MAGIC_PARAM_ENCODING_MAX, &whole_file) != 0)
      fail("libmagic cannot start");
    return opened;
  }();
  const char* name = magic_buffer(magic.get(), bytes.data(), bytes.size());
  if (name == nullptr) fail("libmagic: {}", magic_error(magic.get()));
  return name;
}

std::string to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    fail("this system cannot read {}", encoding);
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread > 0) {
    fail("line {} is not UTF-8 text, nor {}. Save the file again with the encoding UTF-8",
         split(text, '\n').size(), encoding);
  }
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  static const std::map<std::string_view, const char*> iconv_names{
      {"utf-16le", "UTF-16"},
      {"utf-16be", "UTF-16"},
      {"iso-8859-1", "WINDOWS-1252"},
      {"unknown-8bit", "WINDOWS-1252"}};
  // With this mark the file says that it is UTF-8, so a byte that is not is damage.
  if (bytes.starts_with("\uFEFF")) return plain_text(bytes);
  const auto other = iconv_names.find(encoding_of(bytes));
  if (other == iconv_names.end()) return plain_text(bytes);
  return plain_text(to_utf8(std::string(bytes), other->second));
}

}  // namespace cuwhy

#endif
