#pragma once

#include "diagnosis/messages/program_message.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuwhy::diagnosis {

/// How a program ended. One of the two is 0.
struct Ending {
  int status = 0;
  int signal = 0;
};

using Variables = std::map<std::string, std::string>;

/// Processes are numbered from 0, as they start CUDA.
using Receiver = std::function<void(std::size_t process, const ProgramMessage&)>;

/// Runs a program on our own input and output, with `variables` added to its environment, and
/// passes on what it and its children send to the socket in `folder`. A signal that would end us
/// goes to the program instead.
Ending watch_program(const Names& command, const Variables& variables, const Path& folder,
                     const Receiver& receive);

/// Ends this process by the signal, if there was one, and otherwise returns the status.
int end_likewise(Ending ending);

}  // namespace cuwhy::diagnosis
