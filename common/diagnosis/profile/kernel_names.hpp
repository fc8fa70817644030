#pragma once

#include <string>
#include <string_view>

namespace cuwhy::diagnosis {

/// A name of at most `width` characters. Of a library's long template it keeps the operation and
/// the type, as in `elementwise_kernel<MulFunctor, float>`.
std::string short_name(std::string_view name, std::size_t width = 60);

/// The function's name alone, with no namespace, template arguments or parameters.
std::string_view bare_name(std::string_view name);

/// Whether `part` is in the name, whatever the case. A number must match whole, so `align1` is not
/// in `align16`.
bool is_named(std::string_view name, std::string_view part);

}  // namespace cuwhy::diagnosis
