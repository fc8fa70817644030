#include "profiler/cupti/metric_set.hpp"

#include <cupti_profiler_host.h>

#include <map>

#include "profiler/cupti/check.hpp"

namespace cuwhy::cupti {
namespace {

void release(CUpti_Profiler_Host_Object* host) {
  CUWHY_PARAMS(CUpti_Profiler_Host_Deinitialize_Params, params);
  params.pHostObject = host;
  cuptiProfilerHostDeinitialize(&params);
}

}  // namespace

MetricSet::MetricSet(const std::string& chip, Names metrics) : names_(std::move(metrics)) {
  CUWHY_PARAMS(CUpti_Profiler_Host_Initialize_Params, start);
  start.profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER;
  start.pChipName = chip.c_str();
  CUWHY_CUPTI(cuptiProfilerHostInitialize, &start);
  host_.reset(start.pHostObject, release);

  auto names = c_names();
  CUWHY_PARAMS(CUpti_Profiler_Host_ConfigAddMetrics_Params, add);
  add.pHostObject = host_.get();
  add.ppMetricNames = names.data();
  add.numMetrics = names.size();
  check(cuptiProfilerHostConfigAddMetrics(&add), "asking " + chip + " for " + join(names_));

  CUWHY_PARAMS(CUpti_Profiler_Host_GetConfigImageSize_Params, size);
  size.pHostObject = host_.get();
  CUWHY_CUPTI(cuptiProfilerHostGetConfigImageSize, &size);
  config_.resize(size.configImageSize);

  CUWHY_PARAMS(CUpti_Profiler_Host_GetConfigImage_Params, image);
  image.pHostObject = host_.get();
  image.configImageSize = config_.size();
  image.pConfigImage = config_.data();
  CUWHY_CUPTI(cuptiProfilerHostGetConfigImage, &image);

  CUWHY_PARAMS(CUpti_Profiler_Host_GetNumOfPasses_Params, passes);
  passes.configImageSize = config_.size();
  passes.pConfigImage = config_.data();
  CUWHY_CUPTI(cuptiProfilerHostGetNumOfPasses, &passes);
  passes_ = passes.numOfPasses;
}

std::vector<const char*> MetricSet::c_names() const {
  std::vector<const char*> names;
  names.reserve(names_.size());
  for (const auto& name : names_) names.push_back(name.c_str());
  return names;
}

std::vector<double> MetricSet::evaluate(std::span<const std::uint8_t> image,
                                        std::size_t range) const {
  auto names = c_names();
  std::vector<double> values(names.size());
  CUWHY_PARAMS(CUpti_Profiler_Host_EvaluateToGpuValues_Params, params);
  params.pHostObject = host_.get();
  params.pCounterDataImage = image.data();
  params.counterDataImageSize = image.size();
  params.rangeIndex = range;
  params.ppMetricNames = names.data();
  params.numMetrics = names.size();
  params.pMetricValues = values.data();
  CUWHY_CUPTI(cuptiProfilerHostEvaluateToGpuValues, &params);
  return values;
}

std::vector<Names> one_pass_lists(const std::string& chip, const Names& in_each,
                                  const Names& metrics) {
  std::vector<Names> lists;
  // Each trial takes over a millisecond. A unit, such as `l1tex`, has only so many counters in a
  // pass, so a list that has refused a few of its metrics is not offered more.
  constexpr int max_refusals = 2;
  std::map<std::pair<std::size_t, std::string>, int> refusals;
  const auto add_to = [&](std::size_t index, const std::string& metric) {
    int& refused = refusals[{index, metric.substr(0, metric.find('_'))}];
    if (refused == max_refusals) return false;
    lists[index].push_back(metric);
    if (MetricSet(chip, lists[index]).passes() == 1) return true;
    lists[index].pop_back();
    ++refused;
    return false;
  };
  for (const auto& metric : metrics) {
    if (has(in_each, metric)) continue;
    if (lists.empty() || lists.back() != in_each) lists.push_back(in_each);
    for (std::size_t index = 0; index < lists.size() && !add_to(index, metric);) ++index;
  }
  std::erase(lists, in_each);
  return lists;
}

}  // namespace cuwhy::cupti
