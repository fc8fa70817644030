// Both ends run on one machine and come from one build, so numbers travel as they lie in memory.

#include "diagnosis/messages/message.hpp"

#include <algorithm>
#include <bit>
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
  template <class Value>
  void field(std::map<std::string, Value, std::less<>>& entries) {
    for (Size left = size(); left > 0; --left) field(entries[std::string(take(size()))]);
  }
};

void each_field(auto& message, auto& coder) {
  auto& [event, correlation, error, thread, registers, pageable, to_array, in_graph, shape] =
      message.record;
  auto& [kind, name, start, end, bytes, stream] = event;
  [&](auto&... fields) { (coder.field(fields), ...); }(
      message.topic, kind, name, start, end, bytes, stream, correlation, error, thread, registers,
      pageable, to_array, in_graph, shape, message.labels, message.values);
}

}  // namespace

void encode(const Message& message, std::string& bytes) {
  const std::size_t start = bytes.size();
  Writer writer{bytes};
  writer.field(Size{0});
  each_field(message, writer);
  const auto size = static_cast<Size>(bytes.size() - start - sizeof(Size));
  std::memcpy(&bytes[start], &size, sizeof size);
}

void decode(std::string& bytes, const std::function<void(const Message&)>& receive) {
  Reader rest{bytes};
  while (rest.bytes.size() >= sizeof(Size)) {
    const Size size = Reader(rest).size();
    if (size > max_message_bytes) fail("the program sent a broken message");
    if (rest.bytes.size() < sizeof(Size) + size) break;
    Reader body{rest.take(rest.size())};
    Message message;
    each_field(message, body);
    receive(message);
  }
  bytes.erase(0, bytes.size() - rest.bytes.size());
}

bool is_fault(std::uint32_t error) {
  // An illegal address, a time-out, a failed assertion, and the run of other exceptions.
  return error == 700 || error == 702 || error == 710 || (error >= 714 && error <= 719);
}

bool is_chosen(std::string_view kernel, const Names& parts) {
  return parts.empty() ||
         std::ranges::any_of(parts, [&](const auto& part) { return contains(kernel, part); });
}

LaunchClass LaunchClass::of(const Traced& launch) {
  return {
      .kernel = launch.event.name,
      .block_threads = launch.shape.block_threads,
      .grid_scale =
          static_cast<int>(std::bit_width(static_cast<std::uint64_t>(launch.shape.blocks))) / 2};
}

}  // namespace cuwhy::diagnosis
