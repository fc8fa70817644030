#include "profiler/cupti/code_counter.hpp"

#include <cupti_sass_metrics.h>

#include "profiler/cupti/check.hpp"
#include "profiler/cupti/modules.hpp"
#include "profiler/cupti/tracer.hpp"

namespace cuwhy::cupti {
namespace {

std::uint64_t metric_id(const std::string& chip, const char* name) {
  CUWHY_PARAMS(CUpti_SassMetrics_GetProperties_Params, params);
  params.pChipName = chip.c_str();
  params.pMetricName = name;
  CUWHY_CUPTI(cuptiSassMetricsGetProperties, &params);
  return params.metric.metricId;
}

// CUPTI gives one record for each metric of each instruction.
struct Flushed {
  std::vector<CUpti_SassMetrics_InstanceValue> values;
  std::vector<CUpti_SassMetrics_Data> records;
};

Flushed flush(CUcontext context) {
  CUWHY_PARAMS(CUpti_SassMetricsGetDataProperties_Params, size);
  size.ctx = context;
  CUWHY_CUPTI(cuptiSassMetricsGetDataProperties, &size);
  Flushed flushed;
  flushed.values.resize(size.numOfPatchedInstructionRecords * size.numOfInstances);
  flushed.records.resize(size.numOfPatchedInstructionRecords);
  if (flushed.values.empty()) return {};
  for (std::size_t i = 0; i < flushed.records.size(); ++i)
    flushed.records[i].pInstanceValues = &flushed.values[i * size.numOfInstances];

  CUWHY_PARAMS(CUpti_SassMetricsFlushData_Params, data);
  data.ctx = context;
  data.numOfPatchedInstructionRecords = flushed.records.size();
  data.numOfInstances = size.numOfInstances;
  data.pMetricsData = flushed.records.data();
  CUWHY_CUPTI(cuptiSassMetricsFlushData, &data);
  return flushed;
}

}  // namespace

CodeCounter::CodeCounter(CUcontext context, int device, const std::string& chip, bool waste)
    : context_(context), device_(static_cast<std::uint32_t>(device)) {
  std::vector<CUpti_SassMetrics_Config> metrics;
  const auto count = [&](const char* name, Field field) {
    metrics.push_back({metric_id(chip, name), CUPTI_SASS_METRICS_OUTPUT_GRANULARITY_GPU});
    fields_[metrics.back().metricId] = field;
  };
  count("smsp__sass_inst_executed", &InstructionCounts::warps);
  count("smsp__sass_thread_inst_executed", &InstructionCounts::threads);
  if (waste) {
    count("smsp__sass_sectors_mem_global", &InstructionCounts::transfers);
    count("smsp__sass_sectors_mem_global_ideal", &InstructionCounts::needed);
    count("smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared", &InstructionCounts::transfers);
    count("smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared_ideal", &InstructionCounts::needed);
  }
  CUWHY_PARAMS(CUpti_SassMetricsSetConfig_Params, config);
  config.numOfMetricConfig = metrics.size();
  config.pConfigs = metrics.data();
  config.deviceIndex = device_;
  CUWHY_CUPTI(cuptiSassMetricsSetConfig, &config);

  CUWHY_PARAMS(CUpti_SassMetricsEnable_Params, enable);
  enable.ctx = context_;
  enable.enableLazyPatching = 1;
  const CUptiResult enabled = cuptiSassMetricsEnable(&enable);
  if (enabled != CUPTI_SUCCESS) unset_config();
  check(enabled, "cuptiSassMetricsEnable");
}

CodeCounter::~CodeCounter() {
  CUWHY_PARAMS(CUpti_SassMetricsDisable_Params, params);
  params.ctx = context_;
  cuptiSassMetricsDisable(&params);
  unset_config();
}

void CodeCounter::unset_config() const {
  CUWHY_PARAMS(CUpti_SassMetricsUnsetConfig_Params, params);
  params.deviceIndex = device_;
  cuptiSassMetricsUnsetConfig(&params);
}

auto CodeCounter::take_all() -> std::map<Kernel, std::map<std::int64_t, InstructionCounts>> {
  const Flushed flushed = flush(context_);
  std::map<Kernel, std::map<std::int64_t, InstructionCounts>> kernels;
  for (const auto& record : flushed.records) {
    InstructionCounts& counts = kernels[{record.cubinCrc, record.functionName}][record.pcOffset];
    const auto [metric, value] = *record.pInstanceValues;
    counts.offset = record.pcOffset;
    if (fields_.contains(metric)) counts.*fields_[metric] += static_cast<std::int64_t>(value);
  }
  return kernels;
}

std::vector<InstructionCounts> CodeCounter::take_kernel(std::string_view symbol) {
  std::vector<InstructionCounts> found;
  for (const auto& [kernel, by_offset] : take_all()) {
    if (kernel.second != symbol) continue;
    for (const auto& entry : by_offset) found.push_back(entry.second);
  }
  return found;
}

CodeCounts CodeCounter::take(bool listings) {
  CodeCounts counts;
  for (auto& [kernel, by_offset] : take_all()) {
    for (const auto& entry : by_offset) counts.instructions += entry.second.warps;
    if (!listings || by_offset[0].warps == 0) continue;
    auto& listing = listings_[kernel];
    if (listing.empty()) {
      std::vector<std::int64_t> offsets;
      for (const auto& entry : by_offset) offsets.push_back(entry.first);
      listing = kernel_listing(kernel.first, kernel.second, offsets);
    }
    counts.kernels.push_back({.name = kernel_name(kernel.second.c_str()), .instructions = listing});
    for (auto& instruction : counts.kernels.back().instructions) {
      instruction.warps = by_offset[instruction.offset].warps;
      instruction.threads = by_offset[instruction.offset].threads;
    }
  }
  return counts;
}

}  // namespace cuwhy::cupti
