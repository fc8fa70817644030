// cuwhy-runner: runs compiled kernels on the GPU. The right results stay in host memory, where no
// kernel can read them.
//
//   gpu                                →  ok NAME ARCHITECTURE
//   prepare LAB STARTER MANIFEST SEED  →  ok
//   results LAB CUBIN                  →  ok PRINTED, or wrong WHY PRINTED
//   count LAB CUBIN                    →  ok VALUE..., or wrong WHY
//   code KERNEL CUBIN                  →  ok LINE...
//   release                            →  ok
//
// Whatever runs a kernel may instead answer `faulted WHY` or `overran WHY`, and end.

#include <sys/prctl.h>

#include <csignal>
#include <cuwhy/measure.hpp>
#include <deque>

#include "exercise/checking/worker.hpp"
#include "exercise/gpu/device.hpp"
#include "measurement/names.hpp"
#include "profiler/cubin/disassembly.hpp"
#include "profiler/cupti/modules.hpp"
#include "profiler/cupti/range_profiler.hpp"
#include "profiler/helper/gpu.hpp"
#include "profiler/helper/nvrtc.hpp"
#include "support/fail.hpp"

namespace cuwhy::exercise {
namespace {

struct Prepared {
  Exercise exercise;
  std::vector<Trial> checked;
  std::vector<Trial> counted;  ///< Other inputs, so that nothing can be remembered from the check.
  std::optional<cupti::MetricSet> metrics;
};

WorkerMessage describe_gpu() {
  const Origin gpu = this_gpu();
  return {"ok", gpu.gpu, gpu.architecture};
}

WorkerMessage list_code(const std::string& kernel, const std::string& cubin) {
  Disassembly functions = disassemble(cubin);
  WorkerMessage reply{"ok"};
  for (const auto& instruction : functions[kernel])
    reply.push_back(fmt::format("{:04x}  {}", instruction.offset, instruction.text));
  return reply;
}

class Runner {
 public:
  WorkerMessage answer(const WorkerMessage& request) {
    const std::string& kind = request[0];
    if (kind == "gpu") return describe_gpu();
    if (kind == "code") return list_code(request.at(1), request.at(2));
    if (kind == "results") return results(prepared_.at(request.at(1)), request.at(2));
    if (kind == "count") return count(prepared_.at(request.at(1)), request.at(2));
    if (kind == "prepare") prepare(request.at(1), request.at(2), request.at(3), request.at(4));
    if (kind == "release") profiler_.reset();
    return {"ok"};
  }

 private:
  void prepare(const std::string& lab, const std::string& cubin, const std::string& manifest,
               const std::string& seed) {
    Prepared& prepared = prepared_[lab];
    prepared.exercise = parse_exercise(lab, manifest);
    const LoadedKernel starter(cubin, prepared.exercise.kernel);
    std::uint64_t next_seed = std::stoull(seed);
    for (auto* trials : {&prepared.checked, &prepared.counted}) {
      for (const auto& setting : prepared.exercise.settings) {
        Trial& trial = trials->emplace_back(prepared.exercise, setting, next_seed++);
        trial.expect(starter.run(trial));
      }
    }
  }

  static WorkerMessage results(const Prepared& prepared, const std::string& cubin) {
    take_printed();
    const LoadedKernel kernel(cubin, prepared.exercise.kernel);
    for (const auto& trial : prepared.checked) {
      const std::string wrong = trial.judge(kernel.run(trial));
      if (!wrong.empty()) return {"wrong", wrong, take_printed()};
    }
    return {"ok", take_printed()};
  }

  cupti::RangeProfiler& profiler_for(const cupti::MetricSet& metrics) {
    // A profiler that has counted keeps its first metrics, whatever it is told later (CUPTI 13.0).
    if (!profiler_ || &metrics != profiled_ || metrics.passes() > 1) {
      profiler_.reset();
      profiler_.emplace(current_context());
      profiled_ = &metrics;
    }
    return *profiler_;
  }

  // The counted launches are checked too, or a kernel could skip its work in just those.
  WorkerMessage count(Prepared& prepared, const std::string& cubin) {
    const Exercise& exercise = prepared.exercise;
    std::vector<std::vector<double>> counts(exercise.settings.size());
    std::string wrong;
    std::deque<LoadedKernel> copies;
    const int registers = copies.emplace_back(cubin, exercise.kernel).registers();
    if (!metrics_for(exercise.values, "").empty()) {
      const std::string chip = chip_name(usable_device());
      if (!prepared.metrics) prepared.metrics.emplace(chip, metrics_for(exercise.values, chip));
      // Each pass has the same inputs, so a kernel could cheat by keeping its results in a
      // `__device__` variable. Each pass therefore loads its own copy.
      while (copies.size() < prepared.metrics->passes())
        copies.emplace_back(cubin, exercise.kernel);
      std::size_t pass = 0;
      counts = profiler_for(*prepared.metrics).count(*prepared.metrics, counts.size(), [&] {
        const LoadedKernel& kernel = copies[pass++ % copies.size()];
        for (const auto& trial : prepared.counted) {
          if (auto why = trial.judge(kernel.run(trial)); wrong.empty()) wrong = std::move(why);
        }
      });
    }
    if (!wrong.empty()) return {"wrong", wrong};

    const std::map<std::string, double> of_code{
        {"registers", registers}, {"code_bytes", code_bytes({.bytes = cubin}, exercise.kernel)}};
    WorkerMessage reply{"ok"};
    for (const auto& counters : counts) {
      auto counter = counters.begin();
      for (const auto& name : exercise.values) {
        const double scale = unit_of_value(name) == Unit::fraction ? 100 : 1;
        reply.push_back(
            fmt::format("{}", is_read_from_code(name) ? of_code.at(name) : *counter++ / scale));
      }
    }
    return reply;
  }

  std::map<std::string, Prepared> prepared_;
  std::optional<cupti::RangeProfiler> profiler_;  ///< Kept, because its first use is slow.
  const cupti::MetricSet* profiled_ = nullptr;
};

}  // namespace
}  // namespace cuwhy::exercise

int main() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  cuwhy::exercise::Runner runner;
  return cuwhy::exercise::serve(
      [&](const cuwhy::exercise::WorkerMessage& request) { return runner.answer(request); });
}
