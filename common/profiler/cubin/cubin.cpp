#include "profiler/cubin/cubin.hpp"

#include <elf.h>

#include <cstring>

#include "support/text.hpp"

namespace cuwhy {
namespace {

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  return offset <= bytes.size() ? bytes.substr(offset, size) : "";
}

// Zeros stand in for whatever lies past the end.
template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  T value{};
  const auto found = slice(bytes, offset, sizeof value);
  std::memcpy(&value, found.data(), found.size());
  return value;
}

// A kernel's .nv.info section is a list of these, as `nvdisasm` prints it.
struct Attribute {
  std::uint8_t format;
  std::uint8_t id;
  std::uint16_t value;
};
constexpr std::uint8_t sized_format = 4;  // `value` more bytes follow.
constexpr std::uint8_t max_registers_id = 0x1b;

void add_register_limit(std::string_view info, Totals& facts) {
  for (std::size_t at = 0; at < info.size(); at += sizeof(Attribute)) {
    const auto attribute = read_at<Attribute>(info, at);
    if (attribute.id == max_registers_id) facts["register_limit"] = attribute.value;
    if (attribute.format == sized_format) at += attribute.value;
  }
}

}  // namespace

Cubin read_cubin(std::string_view bytes) {
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  if (!bytes.starts_with(ELFMAG) || header.e_ident[EI_CLASS] != ELFCLASS64) return {};
  const auto section = [&](std::size_t index) {
    return read_at<Elf64_Shdr>(bytes, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const auto names = slice(bytes, section(header.e_shstrndx).sh_offset, bytes.size());

  Cubin cubin;
  bool debug = false;
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr entry = section(index);
    std::string_view name = slice(names, entry.sh_name, names.size());
    name = name.substr(0, name.find('\0'));
    const auto content = slice(bytes, entry.sh_offset, entry.sh_size);
    const auto function = [&](std::string_view prefix) {
      return name.starts_with(prefix) ? &cubin.functions[std::string(name.substr(prefix.size()))]
                                      : nullptr;
    };
    cubin.has_lines |= name == ".debug_line";
    // Only -G describes where each variable lives.
    debug |= name == ".nv_debug_info_reg_sass";
    if (Totals* facts = function(".text.")) {
      (*facts)["code_bytes"] = static_cast<double>(content.size());
      (*facts)["code_hash"] =
          static_cast<double>(std::stoul(fingerprint(content).substr(0, 8), nullptr, 16));
    }
    if (Totals* facts = function(".nv.info.")) add_register_limit(content, *facts);
  }
  for (auto& entry : cubin.functions) entry.second["debug_code"] = debug ? 1 : 0;
  return cubin;
}

}  // namespace cuwhy
