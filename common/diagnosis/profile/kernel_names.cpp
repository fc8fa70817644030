#include "diagnosis/profile/kernel_names.hpp"

#include <algorithm>

#include "support/fail.hpp"
#include "support/text.hpp"

namespace cuwhy::diagnosis {
namespace {

bool is_number_type(std::string_view word) {
  static const Names types{"float",  "double",        "Half", "BFloat16",
                           "__half", "__nv_bfloat16", "long"};
  return has(types, word);
}

// The language's own words, and the wrappers that PyTorch puts around every operation.
bool says_nothing(std::string_view word) {
  static const Names words{
      "array",  "bool",          "char",          "const",         "false",         "int",
      "lambda", "operator",      "true",          "unsigned",      "void",          "ReduceOp",
      "Scalar", "BinaryFunctor", "AUnaryFunctor", "BUnaryFunctor", "func_wrapper_t"};
  return is_digit(word[0]) || has(words, word) || word.starts_with("gpu_kernel") ||
         word.starts_with("TensorIterator");
}

// The first operation and the first type of number among template arguments.
Names telling_words(std::string_view arguments) {
  std::string operation;
  std::string type;
  while (!arguments.empty()) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(arguments, is_word) - arguments.begin());
    const auto word = arguments.substr(0, length);
    const bool is_namespace = arguments.substr(length).starts_with("::");
    arguments.remove_prefix(std::max<std::size_t>(length, 1));
    if (word.empty() || is_namespace || says_nothing(word)) continue;
    if (std::string& kept = is_number_type(word) ? type : operation; kept.empty()) kept = word;
  }
  Names words{operation, type};
  std::erase(words, "");
  return words;
}

}  // namespace

std::string_view bare_name(std::string_view name) {
  name = name.substr(0, name.find_first_of("<("));
  const auto scope = name.rfind("::");
  return scope == std::string_view::npos ? name : name.substr(scope + 2);
}

std::string short_name(std::string_view name, std::size_t width) {
  if (name.size() <= width) return std::string(name);
  std::string shorter(bare_name(name));
  if (const auto arguments = name.find_first_of("<("); arguments != std::string_view::npos) {
    const Names words = telling_words(name.substr(arguments));
    shorter += fmt::format("<{}>", words.empty() ? "…" : join(words));
  }
  if (shorter.size() <= width) return shorter;
  // The kernels of cuBLAS and cuDNN differ by their tile, which is in the middle of the name.
  if (const auto tile = shorter.find("tilesize"); tile != std::string::npos) {
    shorter = shorter.substr(0, shorter.find('_', tile));
    if (shorter.size() <= width) return shorter;
  }
  // A library says what a kernel does at the start of its name, and which variant it is at the end.
  const std::size_t tail = width * 2 / 5;
  return shorter.substr(0, width - tail - 1) + "…" + shorter.substr(shorter.size() - tail);
}

bool is_named(std::string_view name, std::string_view part) {
  const std::string text = lower(name) + " ";
  const std::string wanted = lower(part);
  for (auto at = text.find(wanted); at != std::string::npos; at = text.find(wanted, at + 1)) {
    if (wanted.empty() || !is_digit(wanted.back()) || !is_digit(text[at + wanted.size()]))
      return true;
  }
  return false;
}

}  // namespace cuwhy::diagnosis
