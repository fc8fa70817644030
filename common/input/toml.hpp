#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace cuwhy {

/// A place in a TOML file. Every complaint names the line and the key.
class Toml {
 public:
  /// The top of the file.
  static Toml parse(std::string_view bytes);

  /// Whether the key is there.
  explicit operator bool() const;
  Toml operator[](std::string_view key) const;

  /// Refuses keys other than these, so that a slip is not ignored.
  void allow(const Names& keys) const;

  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::string text_or(std::string_view otherwise) const;
  [[nodiscard]] std::int64_t integer_or(std::int64_t otherwise) const;
  [[nodiscard]] bool flag_or(bool otherwise) const;

  /// These three are empty when the key is absent. Entries come in the order of the file.
  [[nodiscard]] std::vector<Toml> items() const;
  [[nodiscard]] std::vector<Toml> entries() const;
  [[nodiscard]] Names texts() const;

  [[nodiscard]] std::string place() const;
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  struct Nodes;  // Keeps toml++, which is slow to compile, out of this header.
  Toml(const Nodes& nodes, std::string_view key);
  [[noreturn]] void expected(std::string_view what) const;

  std::shared_ptr<const Nodes> nodes_;
  std::string key_;
};

}  // namespace cuwhy
