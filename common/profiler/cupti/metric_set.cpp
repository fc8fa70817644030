#include "profiler/cupti/metric_set.hpp"

#include <cupti_profiler_host.h>

#include <algorithm>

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
  for (const auto& metric : metrics) {
    const auto takes_it = [&](Names& list) {
      list.push_back(metric);
      if (MetricSet(chip, list).passes() == 1) return true;
      list.pop_back();
      return false;
    };
    if (has(in_each, metric) || std::ranges::any_of(lists, takes_it)) continue;
    if (Names fresh = in_each; takes_it(fresh)) lists.push_back(fresh);
  }
  return lists;
}

}  // namespace cuwhy::cupti
