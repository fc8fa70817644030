#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/labs/manifest.hpp"

namespace cuwhy::course {

constexpr std::size_t max_claims = 100;

/// The code spans of some Markdown, and the lines of its code blocks. Comments are skipped.
Names code_spans(std::string_view markdown);

/// An answer's claims as the writer meant them, wherever the backticks are and however signs are
/// typed.
struct MeantClaims {
  Names spans{};   ///< To grade in place of the code spans. It includes those that do not parse.
  Names unread{};  ///< Writing that may be a claim, but cannot be read as one.
  bool any_read = false;
};

/// Reads the code spans of an answer with one lab's names in mind.
class ClaimReader {
 public:
  explicit ClaimReader(const Manifest& lab);

  /// Whether the writer meant this as a claim: it compares, and mentions the lab's values.
  [[nodiscard]] bool is_attempt(std::string_view span) const;

  /// Throws an Error that says what to change if a name is wrong or the syntax is.
  [[nodiscard]] Expression read(std::string_view span) const;

  [[nodiscard]] MeantClaims find_meant(std::string_view markdown) const;

 private:
  [[nodiscard]] std::optional<Expression> try_read(std::string_view span) const;
  [[nodiscard]] bool mentions_value(std::string_view text, bool with_variant) const;
  [[nodiscard]] bool is_bare_formula(std::string_view span) const;
  [[nodiscard]] Names claim_in_words(const Names& paragraphs) const;
  [[nodiscard]] Names attempts_in(const std::string& paragraph) const;
  [[nodiscard]] bool resembles_value(const std::string& word) const;
  [[nodiscard]] std::string correct(const std::string& name) const;

  Names variants_;
  Names values_;
  Names names_;
  Names scaffolds_;  ///< The claims with blanks that a new sheet starts with.
};

/// Whether a name is `variant.value`, as against a parameter or a GPU fact.
inline bool is_measured(std::string_view name) { return contains(name, "."); }

}  // namespace cuwhy::course
