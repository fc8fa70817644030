#pragma once

#include <cuwhy/measurement.hpp>
#include <string>
#include <vector>

namespace cuwhy::cupti {

/// Becomes this process's one CUPTI subscriber, and keeps each module that is loaded from now on.
/// Throws Unavailable if another profiler got there first.
void subscribe();

/// The instructions of one kernel of a kept module, with source lines but no counts.
/// Without nvdisasm it is made from `offsets`, and has no text.
std::vector<Instruction> kernel_listing(std::uint32_t module_crc, const std::string& mangled,
                                        const std::vector<std::int64_t>& offsets);

}  // namespace cuwhy::cupti
