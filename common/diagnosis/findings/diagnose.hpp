#pragma once

#include "diagnosis/findings/rules.hpp"
#include "diagnosis/profile/profile.hpp"

namespace cuwhy::diagnosis {

struct Evidence {
  std::string name;
  Quantity value;
  std::string meaning;
};

/// A rule that holds, with the numbers filled in. It points into the rules and the profile.
struct Finding {
  const Rule* rule = nullptr;
  const Run* part = nullptr;
  double cost = 0;
  std::string says{};
  std::string advice{};
  std::vector<Evidence> evidence{};
  std::vector<SourceLine>
      lines{};  ///< With the instructions in question, the innermost loop first.
};

struct Diagnosis {
  std::vector<Finding> findings;  ///< Errors, then the costliest first.
  std::vector<Finding> notes;
};

/// A part's own values, those that the rules derive, the GPU's facts, and `program.` values.
World world_of(const Measurement& measurement, const Run& run, const Rules& rules);

/// The rules about this kind of part that hold in the world, less those that another hides.
/// A rule that reads a value which was not measured does not hold.
std::vector<Finding> apply_rules(const Rules& rules, std::string_view about, const Run& part,
                                 const World& world);

/// The counters that the user's own rules read, and that a saved profile was made without.
Names missing_counters(const Measurement& profile, const Rules& rules);

Diagnosis diagnose(const Measurement& profile, const Rules& rules,
                   std::initializer_list<std::string_view> kinds = {part::fault, part::refusal,
                                                                    part::kernel, part::program});

}  // namespace cuwhy::diagnosis
