#pragma once

#include <cuwhy/bench.hpp>

namespace cuwhy {

/// One variant of one bench on its way through the stages of a measurement.
class Job {
 public:
  Job(const Bench& bench, const Variant& variant)
      : result(variant.result_), bench_(&bench), variant_(&variant) {}

  /// Puts the bench's memory back and waits; for a `checked` run, the outputs as well.
  void restore(bool checked) const;

  /// Calls the work, and nothing else, so that the call can be timed.
  void launch() const;

  /// Waits for the work, and throws if any of it failed.
  void wait() const;

  void check_results() const;

  /// Takes a sample of each value that the variant supplies itself.
  void add_own_values();

  /// "variant `a` at size=4", for messages.
  [[nodiscard]] std::string place() const;

  Run result;
  std::size_t kernels = 0;

 private:
  const Bench* bench_;
  const Variant* variant_;
};

}  // namespace cuwhy
