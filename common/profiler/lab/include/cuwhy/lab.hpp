#pragma once

#include <cuwhy/bench.hpp>

namespace cuwhy {

/// The whole of a lab's `main`. It reads the manifest and the command line, calls `set_up` once
/// for each setting, measures, and prints the result, or the recording if it cannot measure.
/// @return The exit status.
int run_lab(int argc, char** argv, const std::function<void(Bench&)>& set_up);

/// Numbers that a program measured itself: by variant, and then by the name of the value.
using Readings = std::map<std::string, std::map<std::string, double>>;

/// Like run_lab, for a question about start-up, which a warm-up run would hide. Each of three
/// repeats calls `experiment` in a new process that has made no CUDA call and has no profiler.
/// @return The exit status.
int run_fresh_lab(int argc, char** argv, const std::function<Readings(const Bench&)>& experiment);

}  // namespace cuwhy
