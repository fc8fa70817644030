#include <algorithm>
#include <array>
#include <cuwhy/error.hpp>

#include "support/obstacle.hpp"

namespace cuwhy {
namespace {

struct Advice {
  const char* name;
  const char* problem;
  const char* fix;
};

// In the order of the enumeration.
constexpr auto advice_table = std::to_array<Advice>({
    {"not_built", "the lab programs are not built",
     "Run `./run`, which installs a CUDA toolkit and builds them. With plain CMake, put CUDA "
     "13's nvcc on the PATH and configure again."},
    {"no_driver", "no NVIDIA driver is installed",
     "If this machine has an NVIDIA GPU, install driver 580 or later; in Docker, add `--gpus "
     "all`. If it has none, the labs and worksheets still work, from the recordings."},
    {"old_driver", "the NVIDIA driver is too old for this CUDA toolkit",
     "Update the driver: CUDA 13 needs 580 or later."},
    {"no_gpu", "the NVIDIA driver finds no GPU",
     "Check that `nvidia-smi` lists one and that CUDA_VISIBLE_DEVICES does not hide it. On a "
     "cluster, ask for a GPU node."},
    {"unsupported_gpu", "this GPU cannot be profiled",
     "Counters need a Turing GPU (GTX 16, RTX 20, T4) or later that is not a mining card, in SLI "
     "or in confidential mode. A virtual GPU needs profiling switched on by its host."},
    {"locked", "the GPU's counters are locked to administrators (ERR_NVGPUCTRPERM)",
     "For one run, use sudo. For good, put `options nvidia "
     "NVreg_RestrictProfilingToAdminUsers=0` in /etc/modprobe.d/profiling.conf, rebuild the "
     "initramfs and reboot. In Docker, add `--cap-add=SYS_ADMIN`. Under WSL, allow counters for "
     "all users in Windows' NVIDIA Control Panel. Labs that only time things still run live."},
    {"busy", "another profiler holds the GPU's counters",
     "Close ncu, nsys, cuda-gdb or `cuwhy watch`, or pause DCGM with `dcgmi profile --pause`. To "
     "run a lab under ncu, give the lab `--profiler-off`."},
});

const Advice& advice(Obstacle obstacle) {
  return advice_table.at(static_cast<std::size_t>(obstacle));
}

}  // namespace

Unavailable::Unavailable(Obstacle obstacle, const std::string& detail)
    : Error(advice(obstacle).problem + detail), obstacle_(obstacle) {}

const char* Unavailable::name() const { return advice(obstacle_).name; }
const char* Unavailable::fix() const { return advice(obstacle_).fix; }

Json obstacle_json(const Unavailable& obstacle) {
  return {{"obstacle", obstacle.name()}, {"problem", obstacle.what()}, {"fix", obstacle.fix()}};
}

Unavailable read_obstacle(const Json& json) {
  const std::string name = json.value("obstacle", "");
  const std::string problem = json.value("problem", "");
  const auto* known = std::ranges::find(advice_table, name, &Advice::name);
  if (known == advice_table.end() || !problem.starts_with(known->problem)) fail("{}", problem);
  return Unavailable(static_cast<Obstacle>(known - advice_table.begin()),
                     problem.substr(std::string_view(known->problem).size()));
}

}  // namespace cuwhy
