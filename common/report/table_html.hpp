#pragma once

#include "report/table.hpp"

namespace cuwhy {

/// Wraps wide content in a labelled region that scrolls, with the keyboard too.
std::string scrolling(std::string_view label, std::string_view html);

std::string table_html(std::string_view label, const Table& table);

}  // namespace cuwhy
