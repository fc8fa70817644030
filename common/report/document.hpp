#pragma once

#include "report/roofline.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace cuwhy {

/// One piece of a report, which the terminal and the book's viewer each lay out in their own way.
struct Block {
  enum class Kind {
    heading,
    item,  ///< Starts a numbered finding. What follows belongs to it, up to a heading or item.
    subheading,  ///< Like an item, for what is not a finding.
    text,        ///< It may have `code spans`.
    aside,
    code,
    table,
    chapter,   ///< The text is a chapter's name.
    bars,      ///< A table with no heading, each of whose rows has one of `shares`.
    roofline,  ///< The text is its caption.
  };
  Kind kind = Kind::text;
  std::string text{};  ///< For a table, its caption.
  Table table{};
  Names meanings{};  ///< Of a table's rows after the heading, if they are values.
  std::vector<double> shares{};
  std::vector<RooflinePoint> points{};
};

using Document = std::vector<Block>;

/// `book` is the folder of the built book, or empty if there is none.
std::string document_text(const Document& document, const Style& style, const std::string& book);
std::string document_html(const Document& document);

}  // namespace cuwhy
