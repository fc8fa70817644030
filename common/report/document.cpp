#include "report/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/table_html.hpp"

namespace cuwhy {
namespace {

using Kind = Block::Kind;

std::string table_text(const Block& block, const Style& style, std::size_t indent) {
  Table table = block.table;
  for (auto& row : table.rows) {
    for (auto& cell : row) cell = printable(cell);
  }
  const Names lines = table.aligned("  ");
  const std::string margin(indent + 2, ' ');
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i == 0 && trim(lines[0]).empty()) continue;
    const std::size_t used = margin.size() + display_width(lines[i]) + 2;
    text += margin + (i == 0 ? style.dim(lines[0]) : lines[i]);
    if (i > 0 && i <= block.meanings.size() && used + 30 <= style.width)
      text += "  " + style.dim(wrap(printable(block.meanings[i - 1]), style.width - used,
                                    std::string(used, ' ')));
    text += '\n';
  }
  return text;
}

std::string bars_text(const Block& block, const Style& style, std::size_t indent) {
  constexpr int full = 30;
  const Names lines = block.table.aligned("  ");
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto length = std::lround(full * std::clamp(block.shares.at(i), 0.0, 1.0));
    std::string filled;
    std::string rest;
    for (int cell = 0; cell < full; ++cell) (cell < length ? filled += "█" : rest += "·");
    text += fmt::format("{:{}}{}  {}{}\n", "", indent + 2, printable(lines[i]),
                        style.accent(filled), style.dim(rest));
  }
  return text;
}

std::string bars_html(const Block& block) {
  std::string rows;
  for (std::size_t i = 0; i < block.table.rows.size(); ++i) {
    const Names& row = block.table.rows[i];
    rows += fmt::format(
        R"(<tr><th scope="row">{}</th><td>{}</td><td><span style="width:{:.1f}%"></span></td></tr>)",
        escape_html(row.at(0)), escape_html(row.at(1)),
        100 * std::clamp(block.shares.at(i), 0.0, 1.0));
  }
  return fmt::format(R"(<table class="shares" aria-label="{}">{}</table>)", escape_html(block.text),
                     rows);
}

Table with_meanings(const Block& block) {
  Table table = block.table;
  if (block.meanings.empty()) return table;
  if (table.rows[0][0].empty()) table.rows[0] = {"name", "value"};
  table.rows[0].emplace_back("meaning");
  for (std::size_t i = 0; i < block.meanings.size(); ++i)
    table.rows.at(i + 1).push_back(block.meanings[i]);
  return table;
}

}  // namespace

std::string document_text(const Document& document, const Style& style, const std::string& book) {
  std::string text;
  std::size_t indent = 0;
  for (const auto& block : document) {
    switch (block.kind) {
      case Kind::heading:
        indent = 0;
        text += (text.empty() ? "" : "\n") + style.bold(style.paragraph(block.text));
        break;
      case Kind::subheading:
      case Kind::item:
        indent = 3;
        text += "\n" + style.accent(style.paragraph(block.text, indent).substr(indent));
        break;
      case Kind::text:
        text += style.paragraph(block.text, indent);
        break;
      case Kind::aside:
        text += style.dim(style.paragraph(block.text, indent));
        break;
      case Kind::code:
        text += std::string(indent + 2, ' ') + printable(block.text) + "\n";
        break;
      case Kind::table:
        text += table_text(block, style, indent);
        break;
      case Kind::bars:
        text += bars_text(block, style, indent);
        break;
      case Kind::roofline:
        text += roofline_text(block.points) + style.dim(style.paragraph(block.text));
        break;
      case Kind::chapter:
        text += style.dim(fmt::format(
            "{:{}}Chapter: {}\n", "", indent,
            book.empty() ? block.text : fmt::format("{}/chapters/{}.html", book, block.text)));
        break;
    }
  }
  return text;
}

std::string document_html(const Document& document) {
  std::string html = "<div>";
  for (const auto& block : document) {
    const std::string words = inline_html(block.text);
    switch (block.kind) {
      case Kind::heading:
        html += fmt::format("</div><div><h3>{}</h3>", words);
        break;
      case Kind::subheading:
        html += fmt::format(R"(</div><div class="account"><h4>{}</h4>)", words);
        break;
      case Kind::item:
        html += fmt::format(R"(</div><div class="finding"><h4>{}</h4>)", words);
        break;
      case Kind::text:
        html += fmt::format("<p>{}</p>", words);
        break;
      case Kind::aside:
        html += fmt::format(R"(<p class="aside">{}</p>)", words);
        break;
      case Kind::code:
        html += fmt::format(R"(<p class="line"><code>{}</code></p>)", escape_html(block.text));
        break;
      case Kind::table:
        html += fmt::format(R"(<div class="{}">{}</div>)",
                            block.meanings.empty() ? "plain" : "explained",
                            table_html(block.text, with_meanings(block)));
        break;
      case Kind::bars:
        html += bars_html(block);
        break;
      case Kind::roofline:
        html += fmt::format(R"(<figure class="roofline">{}<figcaption>{}</figcaption></figure>)",
                            roofline_svg(block.points), words);
        break;
      case Kind::chapter:
        html += fmt::format(
            R"(<p><a class="reference" href="chapters/{0}.html">Read the chapter: {0}</a></p>)",
            escape_html(block.text));
        break;
    }
  }
  return html + "</div>";
}

}  // namespace cuwhy
