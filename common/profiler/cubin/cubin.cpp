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
constexpr std::uint8_t externals_id = 0x0f;  // The numbers of the symbols that the driver supplies.

std::string_view string_at(std::string_view strings, std::size_t offset) {
  const auto rest = slice(strings, offset, strings.size());
  return rest.substr(0, rest.find('\0'));
}

struct Symbols {
  std::string_view table;
  std::string_view names;

  [[nodiscard]] std::string_view name(std::size_t number) const {
    return string_at(names, read_at<Elf64_Sym>(table, number * sizeof(Elf64_Sym)).st_name);
  }
};

void add_attributes(std::string_view info, const Symbols& symbols, Totals& facts) {
  for (std::size_t at = 0; at < info.size(); at += sizeof(Attribute)) {
    const auto attribute = read_at<Attribute>(info, at);
    if (attribute.id == max_registers_id) facts["register_limit"] = attribute.value;
    for (std::size_t i = 0; attribute.id == externals_id && i < attribute.value; i += 4) {
      if (symbols.name(read_at<std::uint32_t>(info, at + sizeof(Attribute) + i)) == "vprintf")
        facts["prints"] = 1;
    }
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

  const auto content_of = [&](const Elf64_Shdr& entry) {
    return slice(bytes, entry.sh_offset, entry.sh_size);
  };
  Symbols symbols;
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    if (const Elf64_Shdr entry = section(index); entry.sh_type == SHT_SYMTAB)
      symbols = {content_of(entry), content_of(section(entry.sh_link))};
  }

  Cubin cubin;
  bool debug = false;
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr entry = section(index);
    const auto name = string_at(names, entry.sh_name);
    const auto content = content_of(entry);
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
    if (Totals* facts = function(".nv.info.")) add_attributes(content, symbols, *facts);
  }
  for (auto& entry : cubin.functions) entry.second["debug_code"] = debug ? 1 : 0;
  return cubin;
}

}  // namespace cuwhy
