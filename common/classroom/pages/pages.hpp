#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/json.hpp"

namespace cuwhy::classroom {

/// A file of the folder embedded/, which the build copies into the program.
std::string_view embedded(std::string_view name);

/// An embedded page with each `{{name}}` replaced: by `parts`, or else by that embedded file.
std::string fill_page(std::string_view page,
                      const std::map<std::string_view, std::string_view>& parts);

/// JSON that can stand inside a <script> element, whatever its strings hold.
std::string json_in_page(const Json& json);

}  // namespace cuwhy::classroom
