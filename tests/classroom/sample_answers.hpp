#pragma once

#include <array>
#include <cstdint>

#include "support/text.hpp"

namespace cuwhy::classroom::tests {

/// A pool's cause, with two model-written answers that take different routes to it.
struct SampleCase {
  std::string cause;
  std::array<std::string, 2> answers;
};

/// For the value of the pool's `case`, as its lab.cu reads it.
const SampleCase& sample_case(const std::string& pool, std::int64_t number);

}  // namespace cuwhy::classroom::tests
