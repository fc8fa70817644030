#pragma once

// Made-up messages, to test what is done with real ones.

#include "diagnosis/messages/program_message.hpp"

namespace cuwhy::diagnosis::tests {

inline ProgramMessage gpu_message() {
  return {.topic = ProgramMessage::Topic::gpu,
          .labels = {{"gpu", "Pretend"},
                     {"architecture", ""},
                     {"driver", ""},
                     {"toolkit", ""},
                     {"date", ""}},
          .values = {{"sms", 100}}};
}

inline Traced kernel_record(const std::string& name, std::int64_t start, std::int64_t length,
                            std::int64_t blocks = 1000) {
  return {
      .event = {.kind = Event::Kind::kernel, .name = name, .start = start, .end = start + length},
      .shape = {.blocks = blocks, .block_threads = 256}};
}

inline Traced call_record(const std::string& name, std::int64_t start, std::int64_t length) {
  return {.event = {.name = name, .start = start, .end = start + length}};
}

}  // namespace cuwhy::diagnosis::tests
