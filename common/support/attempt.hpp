#pragma once

#include <cuwhy/error.hpp>

#include "support/text.hpp"

namespace cuwhy {

/// Runs `work`, and adds the message of any Error to `errors` once, so that one bad file does not
/// stop the rest. Unavailable is about the machine, so it is not caught.
template <class Work>
void attempt(Names& errors, const Work& work) {
  try {
    work();
  } catch (const Unavailable&) {
    throw;
  } catch (const Error& error) {
    if (!has(errors, error.what())) errors.emplace_back(error.what());
  }
}

}  // namespace cuwhy
