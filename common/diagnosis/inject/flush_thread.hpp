#pragma once

namespace cuwhy::diagnosis::inject {

/// Calls `flush(false)` on a thread of its own several times a second, and `flush(true)` when the
/// process exits or a signal is about to end it. Signals that the program handles are left alone.
void keep_flushing(void (*flush)(bool last));

}  // namespace cuwhy::diagnosis::inject
