#include "profiler/helper/job.hpp"

#include <algorithm>

#include "measurement/quantity.hpp"
#include "profiler/helper/gpu.hpp"
#include "support/fail.hpp"

namespace cuwhy {

void Job::restore(bool checked) const {
  for (const auto& step : bench_->before_each_run_) step();
  if (checked) {
    for (const auto& step : bench_->before_checked_run_) step();
  }
  check_cuda(cudaDeviceSynchronize(), "before " + place());
}

void Job::launch() const { variant_->work_(); }

void Job::wait() const {
  const cudaError_t launched = cudaGetLastError();
  const cudaError_t finished = cudaDeviceSynchronize();
  check_cuda(launched != cudaSuccess ? launched : finished, place() + " failed");
}

void Job::check_results() const {
  for (const auto& check : variant_->checks_) at_place(place(), check);
}

void Job::add_own_values() {
  if (const auto placed = variant_->sm_of_block_; placed.size > 0) {
    std::vector<unsigned> sms(placed.size);
    check_cuda(cudaMemcpy(sms.data(), placed, placed.bytes(), cudaMemcpyDeviceToHost), place());
    // SM numbers can have gaps, but not large ones.
    const auto count = static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount));
    const unsigned highest = std::ranges::max(sms);
    if (highest >= 2 * count) fail("{}: a block did not store its SM", place());
    result.sm_blocks.assign(std::max(count, highest + 1), 0);
    for (const auto sm : sms) ++result.sm_blocks[sm];
  }
  for (const auto& [name, compute] : variant_->computed_)
    result.values[name].push_back(compute(result));
}

std::string Job::place() const {
  return fmt::format("variant `{}`{}{}", result.variant, bench_->setting().empty() ? "" : " at ",
                     format_setting(bench_->setting()));
}

}  // namespace cuwhy
