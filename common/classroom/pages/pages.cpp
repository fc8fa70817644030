#include "classroom/pages/pages.hpp"

#include "support/text.hpp"

namespace cuwhy::classroom {

std::string_view embedded(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include "embedded.inc"
  };
  return files.at(name);
}

std::string fill_page(std::string_view page,
                      const std::map<std::string_view, std::string_view>& parts) {
  std::string_view rest = embedded(page);
  std::size_t size = 0;
  for (const auto& part : parts) size += part.second.size();
  std::string html;
  html.reserve(size + 32768);
  // One pass, so that braces in a student's words are left alone.
  for (auto open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const auto close = rest.find("}}", open);
    const auto name = rest.substr(open + 2, close - open - 2);
    html.append(rest.substr(0, open))
        .append(parts.contains(name) ? parts.at(name) : embedded(name));
    rest.remove_prefix(close + 2);
  }
  html += rest;
  return html;
}

std::string json_in_page(const Json& json) { return replace_all(dump_json(json), "<", "\\u003c"); }

}  // namespace cuwhy::classroom
