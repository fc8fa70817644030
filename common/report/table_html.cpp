#include "report/table_html.hpp"

#include <fmt/format.h>

namespace cuwhy {

std::string scrolling(std::string_view label, std::string_view html) {
  return fmt::format(R"(<div class="scrolls" role="group" tabindex="0" aria-label="{}">{}</div>)",
                     escape_html(label), html);
}

std::string table_html(std::string_view label, const Table& table) {
  std::string html;
  for (const auto& row : table.rows) {
    const bool head = &row == table.rows.data();
    html += head ? "<thead><tr>" : "<tr>";
    for (const auto& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", head ? "th" : "td", escape_html(cell));
    html += head ? "</tr></thead>" : "</tr>";
  }
  return scrolling(label, fmt::format(R"(<table class="numbers">{}</table>)", html));
}

}  // namespace cuwhy
