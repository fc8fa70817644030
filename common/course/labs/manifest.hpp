#pragma once

#include <cuwhy/measurement.hpp>
#include <optional>
#include <string>
#include <vector>

#include "claim/expression.hpp"

namespace cuwhy::course {

constexpr int manifest_format = 1;
constexpr std::size_t max_settings = 1000;

struct VariantSpec {
  std::string name;
  std::string meaning;
};

struct Parameter {
  std::string name;
  std::string meaning;
  std::vector<std::int64_t> sweep;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::int64_t multiple_of = 1;
};

struct ValueSpec {
  std::string name{};
  std::string meaning{};
  Unit unit = Unit::count;
  bool own = false;                     ///< The lab supplies it; it is not in the table of names.
  std::optional<Expression> formula{};  ///< Set if it is derived from the variant's other values.
};

/// One assignment of a cause: what `target` would be if the cause were true.
struct Prediction {
  std::string target;
  bool roughly = false;
  Expression value;
};

struct Cause {
  std::string id;
  std::string text;
  std::vector<std::vector<Prediction>> cases;  ///< More than one if it predicts a range.
};

struct Question {
  std::string id{};
  std::string ask{};
  std::string prompt{};
  std::string scaffold{};  ///< The start of an answer, with ___ for blanks.
  std::string symptom{};   ///< What is to be explained, as a claim.
  std::string formula{};   ///< For a formula question, the value to predict.
  Setting shown{};
  Setting second{};
  std::vector<Cause> causes{};
  Names hints{};
};

/// How to draw the lanes of a warp on memory.
struct Lanes {
  bool on_banks = false;  ///< Or else on sectors.
  std::string measured;   ///< The value that the picture must agree with.
  /// For a variant, the index of the float that `lane` touches.
  std::vector<std::pair<std::string, Expression>> rules;
};

/// All that a lab declares, read from its lab.toml.
struct Manifest {
  std::string name;
  std::string title;
  std::string recording;  ///< The one that worksheets and the book use.
  std::int64_t order = 0;
  std::int64_t passes = 0;  ///< The most counter passes that any supported chip may need.
  bool pool = false;        ///< Its parameter `case` picks one of several causes.
  bool cold_cache = false;
  Names collect;  ///< Of "code" and "timeline".
  std::vector<VariantSpec> variants;
  std::vector<Parameter> parameters;
  std::vector<ValueSpec> values;
  Setting shown;
  Setting second;
  std::vector<Question> questions;
  Lanes lanes;

  [[nodiscard]] Names variant_names() const;
  [[nodiscard]] Names parameter_names() const;
  [[nodiscard]] Names value_names() const;

  /// The values that the profiler collects: neither derived nor the lab's own.
  [[nodiscard]] Names profiled_values() const;

  /// A pool's `case` gives the cause away, so students neither see it nor use it.
  [[nodiscard]] bool is_secret(std::string_view parameter) const {
    return pool && parameter == "case";
  }

  /// A setting as students see it.
  [[nodiscard]] std::string describe(Setting setting) const;

  /// Every name that a claim may use.
  [[nodiscard]] Names claim_names() const;

  /// The settings that words such as `size=512` ask for, the last parameter changing fastest.
  /// A parameter may be named more than once; one not named takes its whole sweep, or else the
  /// value shown.
  [[nodiscard]] std::vector<Setting> settings(const Names& words, bool whole_sweep) const;
  [[nodiscard]] std::vector<Setting> sweep() const { return settings({}, true); }

  /// Throws if there is no such question.
  [[nodiscard]] const Question& question(std::string_view id) const;
};

Manifest parse_manifest(std::string_view name, std::string_view toml);

}  // namespace cuwhy::course
