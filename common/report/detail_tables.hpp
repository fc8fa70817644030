#pragma once

#include <cuwhy/measurement.hpp>

#include "measurement/quantity.hpp"
#include "report/table.hpp"

namespace cuwhy {

/// Instruction, source line, warps, and active lanes per warp.
Table code_table(const KernelCode& kernel);

Table timeline_table(const std::vector<Event>& timeline);

/// How many SMs ran each number of blocks.
Table sm_table(const std::vector<std::int64_t>& sm_blocks);

/// "Recorded on NVIDIA H100, 2027-01-01, CUDA 13.0".
std::string describe_origin(const Origin& origin, bool live);

/// "×2" or "÷32" against a base; empty if there is nothing to say.
std::string format_ratio(double value, double base);

std::string format_count(std::int64_t count);
std::string format_nanoseconds(std::int64_t nanoseconds);

}  // namespace cuwhy
