#pragma once

namespace cuwhy::exercise {

/// From now on this process can compute and use the descriptors that it has. It cannot open,
/// list or look for a file, start a program or make a connection. Throws if Linux refuses.
void enter_sandbox();

}  // namespace cuwhy::exercise
