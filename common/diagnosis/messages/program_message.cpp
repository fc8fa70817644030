// Both ends run on one machine and come from one build, so numbers travel as they lie in memory.

#include "diagnosis/messages/program_message.hpp"

#include <cstring>

#include "support/fail.hpp"

namespace cuwhy::diagnosis {
namespace {

using Size = std::uint32_t;
constexpr Size max_message_bytes = 1 << 24;

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

struct Writer {
  std::string& bytes;

  void field(const Plain auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void field(const std::string& text) {
    field(static_cast<Size>(text.size()));
    bytes += text;
  }
  void field(const std::vector<InstructionCounts>& list) {
    field(static_cast<Size>(list.size()));
    for (const auto& item : list) field(item);
  }
  template <class Value>
  void field(const std::map<std::string, Value, std::less<>>& entries) {
    field(static_cast<Size>(entries.size()));
    for (const auto& [key, value] : entries) {
      field(key);
      field(value);
    }
  }
};

struct Reader {
  std::string_view bytes;

  std::string_view take(std::size_t count) {
    if (count > bytes.size()) fail("the program sent a broken message");
    const auto taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
  }
  Size size() {
    Size count = 0;
    field(count);
    return count;
  }
  void field(Plain auto& value) {
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  }
  void field(std::string& text) { text = take(size()); }
  void field(std::vector<InstructionCounts>& list) {
    for (Size left = size(); left > 0; --left) field(list.emplace_back());
  }
  template <class Value>
  void field(std::map<std::string, Value, std::less<>>& entries) {
    for (Size left = size(); left > 0; --left) field(entries[std::string(take(size()))]);
  }
};

void each_field(auto& message, auto& coder) {
  auto& [event, correlation, error, thread, registers, pageable, to_array, in_graph, is_range,
         shape, copies, symbol_hash] = message.record;
  auto& [kind, name, start, end, bytes, stream] = event;
  [&](auto&... fields) { (coder.field(fields), ...); }(
      message.topic, kind, name, start, end, bytes, stream, correlation, error, thread, registers,
      pageable, to_array, in_graph, is_range, shape, copies, symbol_hash, message.labels,
      message.values, message.instructions);
}

}  // namespace

void encode(const ProgramMessage& message, std::string& bytes) {
  const std::size_t start = bytes.size();
  Writer writer{bytes};
  writer.field(Size{0});
  each_field(message, writer);
  const auto size = static_cast<Size>(bytes.size() - start - sizeof(Size));
  std::memcpy(&bytes[start], &size, sizeof size);
}

void decode(std::string& bytes, const std::function<void(const ProgramMessage&)>& receive) {
  Reader rest{bytes};
  while (rest.bytes.size() >= sizeof(Size)) {
    const Size size = Reader(rest).size();
    if (size > max_message_bytes) fail("the program sent a broken message");
    if (rest.bytes.size() < sizeof(Size) + size) break;
    Reader body{rest.take(rest.size())};
    ProgramMessage message;
    each_field(message, body);
    receive(message);
  }
  bytes.erase(0, bytes.size() - rest.bytes.size());
}

bool is_fault(std::uint32_t error) {
  // An illegal address, a time-out, a failed assertion, and the run of other exceptions.
  return error == 700 || error == 702 || error == 710 || (error >= 714 && error <= 719);
}

}  // namespace cuwhy::diagnosis
