#pragma once

#include <span>

#include "claim/evaluate.hpp"
#include "diagnosis/profile/kernel_names.hpp"
#include "measurement/names.hpp"

// A profile is a Measurement with one point. Its first run is the whole program, and each other run
// is one part of it, as the label `kind` says.

namespace cuwhy::diagnosis {

namespace part {
constexpr std::string_view program = "program";
constexpr std::string_view kernel = "kernel";      ///< The launches of one kernel at one size.
constexpr std::string_view transfer = "transfer";  ///< The copies in one direction, or the fills.
constexpr std::string_view call = "call";
constexpr std::string_view refusal = "refusal";
constexpr std::string_view fault = "fault";
constexpr std::string_view stretch =
    "stretch";                               ///< Of the run's time. Together they are all of it.
constexpr std::string_view range = "range";  ///< The NVTX ranges of one name.
/// How often the kernel in run number `second` came straight after that in run number `first`.
constexpr std::string_view sequence = "sequence";
}  // namespace part

/// What the timeline calls a call that made a context, and a launch call that was held for
/// counting.
constexpr std::string_view start_up_call = "CUDA start-up";
constexpr std::string_view counted_call = "counted launch";

/// The name of the stretch in which the program does the same thing again and again.
constexpr std::string_view repeated_stretch = "repeated";

/// The label `uncounted` of a kernel that was left out on purpose.
constexpr std::string_view not_chosen = "--kernel left it out";

Run new_part(std::string_view kind, std::string name);

/// Empty if there is none.
std::string label_of(const Run& run, std::string_view name);

bool is_profile(const Measurement& measurement);

/// Throws unless the text is a profile.
Measurement parse_profile(std::string_view text);

const Run& program_of(const Measurement& profile);

/// The longest first.
std::vector<const Run*> parts_of(const Measurement& profile, std::string_view kind);

/// Null if nothing was repeated, or if the profile does not say.
const Run* repeated_part(const Measurement& profile);

/// The median of a value, or 0 if it is absent.
double value_of(const Run& run, std::string_view name);

/// What a profile knows without counters: of the whole program, of a part, of a stretch of
/// time, and of the GPU.
std::span<const NameEntry> program_names();
std::span<const NameEntry> part_names();
std::span<const NameEntry> stretch_names();
std::span<const NameEntry> profile_facts();

/// Those of program_names() that every profile has, because they are sums over its events.
std::span<const NameEntry> summed_program_names();

/// Any of those, or a counter.
const NameEntry* find_profile_name(std::string_view name);

/// Adds a run's values to a world. Of a kernel's counters, the most typical launch's are used.
void add_values(const Run& run, std::string_view prefix, World& world);

}  // namespace cuwhy::diagnosis
