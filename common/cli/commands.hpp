#pragma once

#include "options/command_line.hpp"

namespace cuwhy::cli {

// Each adds one subcommand to `cuwhy`.
void add_list(const Command& cuwhy);
void add_run(const Command& cuwhy);
void add_start(const Command& cuwhy);
void add_check(const Command& cuwhy);
void add_hint(const Command& cuwhy);
void add_watch(const Command& cuwhy);
void add_doctor(const Command& cuwhy);
void add_record(const Command& cuwhy);
void add_vet(const Command& cuwhy);
void add_assign(const Command& cuwhy);
void add_grade(const Command& cuwhy);
void add_gradescope(const Command& cuwhy);
void add_profile(const Command& cuwhy);
void add_compare(const Command& cuwhy);

/// What `cuwhy doctor` gives as the cause, if nothing at all can be measured here.
std::string why_no_gpu();

/// Where a learner's worksheets are kept unless they say otherwise.
constexpr const char* default_answers = "answers";

}  // namespace cuwhy::cli
