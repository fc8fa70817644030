#pragma once

#include <string_view>

namespace cuwhy {

// The build defines these for each lab program, from identity.cpp.in.
std::string_view lab_name();
std::string_view lab_source();

}  // namespace cuwhy
