#pragma once

#include "exercise/judging/verdict.hpp"

namespace cuwhy::exercise {

/// What is given to the compiler: the kernel under its own name, then a check of its parameters.
std::string compiler_input(const Exercise& exercise, std::string_view source);

/// Puts the log's errors and warnings in the verdict, and what it says of the kernel's size.
void read_compiler_log(const Exercise& exercise, std::string_view log, Verdict& verdict);

}  // namespace cuwhy::exercise
