#include "course/labs/listing.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace cuwhy::course {
namespace {

// Each `__global__` function, with the `template` line above it.
Names kernels_in(std::string_view source) {
  Names kernels;
  std::string_view previous;
  bool inside = false;
  for (const auto line : split(source, '\n')) {
    if (line.starts_with("__global__") && !line.ends_with(';')) {
      kernels.push_back(previous.starts_with("template") ? fmt::format("{}\n", previous) : "");
      inside = true;
    }
    if (inside) kernels.back().append(line).append("\n");
    if (line.starts_with('}') || (line.starts_with("__global__") && line.ends_with('}')))
      inside = false;
    previous = line;
  }
  return kernels;
}

}  // namespace

std::string marked_part(std::string_view source, std::string_view name) {
  const std::string opening = fmt::format("// [{}]", name);
  const std::string closing = fmt::format("// [/{}]", name);
  std::string part;
  std::optional<std::size_t> margin;
  for (const auto line : split(source, '\n')) {
    if (trim(line) == closing) break;
    if (margin) {
      part.append(line.substr(std::min({*margin, line.find_first_not_of(' '), line.size()})));
      part += '\n';
    } else if (trim(line) == opening) {
      margin = line.find('/');
    }
  }
  return part;
}

std::string sheet_listing(std::string_view source) {
  Names parts = contains(source, "// [kernel]") ? Names{} : kernels_in(source);
  for (auto line : split(source, '\n')) {
    line = trim(line);
    if (line.starts_with("// [/") && line.ends_with(']'))
      parts.push_back(marked_part(source, line.substr(5, line.size() - 6)));
  }
  return join(parts, "\n");
}

}  // namespace cuwhy::course
