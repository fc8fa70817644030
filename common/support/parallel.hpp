#pragma once

#include <functional>

namespace cuwhy {

/// Calls `work` with each index below `count`, on several threads. Rethrows the first exception.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace cuwhy
