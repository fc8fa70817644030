#pragma once

#include "support/text.hpp"

namespace cuwhy::classroom {

/// The words that someone might type into a page for this name, in lower case and without accents
/// or apostrophes. `Søren O'Neil` gives `oneil`, `soren` and `søren`.
Names name_words(std::string_view name);

}  // namespace cuwhy::classroom
