#pragma once

#include "learner/learner.hpp"
#include "support/json.hpp"

namespace cuwhy::learner {

/// A table with a line for each lab. With `current`, that step's lab is pointed at; without it,
/// each lab has its title.
std::string progress_text(const std::vector<Step>& steps, const std::vector<Standing>& standings,
                          std::optional<std::size_t> current = {});

/// What `cuwhy list --json` prints.
Json progress_json(const std::vector<Step>& steps, const std::vector<Standing>& standings);

/// What `cuwhy check --json` gives for one worksheet or kernel.
Json standing_json(const Step& step, const Standing& standing);

}  // namespace cuwhy::learner
