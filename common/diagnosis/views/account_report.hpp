#pragma once

#include "diagnosis/findings/diagnose.hpp"
#include "report/document.hpp"

namespace cuwhy::diagnosis {

/// The account of the program's time: its stretches, its NVTX ranges, and its kernels and calls.
void add_time_account(const Measurement& profile, Document& document);

/// The account of each kernel that takes much of the time, and their roofline.
void add_kernel_accounts(const Measurement& profile, const Diagnosis& diagnosis, const Rules& rules,
                         Document& document);

/// The ncu or nsys command that looks further into what holds the program back.
std::string deeper_command(const Measurement& profile, const Diagnosis& diagnosis);

/// Its grid and block, or its bytes.
std::string size_of(const Run& part);

}  // namespace cuwhy::diagnosis
