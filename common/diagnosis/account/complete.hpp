#pragma once

#include "diagnosis/profile/profile.hpp"

namespace cuwhy::diagnosis {

/// Adds what follows from a profile's own data: its chains of kernels, and the account of its time
/// if it was saved with a whole timeline but without one.
Measurement completed(Measurement profile);

/// Parses and completes a saved profile.
Measurement open_profile(std::string_view text);

}  // namespace cuwhy::diagnosis
