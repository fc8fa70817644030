#pragma once

#include "diagnosis/findings/compare.hpp"
#include "report/document.hpp"

namespace cuwhy::diagnosis {

/// Where the time went, what bounds each kernel, the findings, and what could not be measured.
Document profile_document(const Measurement& profile, const Diagnosis& diagnosis,
                          const Rules& rules);

/// Every value of every kernel.
Document kernels_document(const Measurement& profile, const Rules& rules);

Document comparison_document(const Side& a, const Side& b, const Comparison& comparison);

/// Each is one line of JSON.
std::string profile_json(const Measurement& profile, const Diagnosis& diagnosis,
                         const Rules& rules);
std::string comparison_json(const Side& a, const Side& b, const Comparison& comparison);

}  // namespace cuwhy::diagnosis
