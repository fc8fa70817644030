#pragma once

#include <cuda.h>

#include <cuwhy/measurement.hpp>
#include <map>
#include <vector>

#include "measurement/traced.hpp"

namespace cuwhy::cupti {

struct CodeCounts {
  std::vector<KernelCode> kernels;
  std::int64_t instructions = 0;
};

/// Patches kernels to count each machine instruction, for as long as it lives.
class CodeCounter {
 public:
  /// With `waste`, it also counts what each access to memory needed and what it took.
  CodeCounter(CUcontext context, int device, const std::string& chip, bool waste = false);
  CodeCounter(const CodeCounter&) = delete;
  CodeCounter& operator=(const CodeCounter&) = delete;
  ~CodeCounter();

  /// The counts since the last call; with `listings`, the kernels too. Synchronise first.
  CodeCounts take(bool listings);

  /// The same for one kernel alone, by offset.
  std::vector<InstructionCounts> take_kernel(std::string_view symbol);

 private:
  using Field = std::int64_t InstructionCounts::*;
  using Kernel = std::pair<std::uint32_t, std::string>;  ///< Its module's CRC, and its symbol.

  std::map<Kernel, std::map<std::int64_t, InstructionCounts>> take_all();
  void unset_config() const;

  CUcontext context_;
  std::uint32_t device_;
  std::map<std::uint64_t, Field> fields_;  ///< Where each metric goes, by its id.
  std::map<Kernel, std::vector<Instruction>> listings_;
};

}  // namespace cuwhy::cupti
