#include "exercise/judging/trial.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "support/fail.hpp"

namespace cuwhy::exercise {
namespace {

using Role = Argument::Role;
using Type = Argument::Type;

// A multiple of cudaMalloc's alignment, so that each array is placed as if by a call of its own.
constexpr std::size_t gap_bytes = 4096;

// NaN as a float and as half of a double, and not the NaN that arithmetic gives.
constexpr std::uint32_t unwritten = 0xFFF5A5A5;

template <class Work>
auto as_type(Type type, const Work& work) {
  if (type == Type::int32) return work(std::int32_t{});
  return type == Type::float32 ? work(float{}) : work(double{});
}

void store(Type type, double value, void* place) {
  as_type(type, [&](auto item) {
    item = static_cast<decltype(item)>(value);
    std::memcpy(place, &item, sizeof item);
  });
}

double load(Type type, const void* place) {
  return as_type(type, [&](auto item) {
    std::memcpy(&item, place, sizeof item);
    return static_cast<double>(item);
  });
}

bool is_unwritten(const void* place) {
  return std::memcmp(place, &unwritten, sizeof unwritten) == 0;
}

std::string shown(Type type, const void* place) {
  if (is_unwritten(place)) return "unwritten";
  const double value = load(type, place);
  return type == Type::float32 ? fmt::format("{}", static_cast<float>(value))
                               : fmt::format("{}", value);
}

double draw(const Argument& argument, std::mt19937_64& random) {
  const double share = std::generate_canonical<double, 53>(random);
  const double span = argument.to - argument.from;
  return argument.from + (argument.whole ? std::floor(share * (span + 1)) : share * span);
}

}  // namespace

Trial::Trial(const Exercise& exercise, const Setting& setting, std::uint64_t seed)
    : exercise_(&exercise), setting_(setting) {
  std::size_t size = gap_bytes;
  for (const auto& argument : exercise.arguments) {
    if (argument.role == Role::number) continue;
    arrays_.push_back({&argument, size, static_cast<std::size_t>(amount(argument.amount))});
    size = (arrays_.back().end() + 2 * gap_bytes - 1) / gap_bytes * gap_bytes;
  }
  before_.resize(size);
  for (std::size_t at = 0; at < size; at += sizeof unwritten)
    std::memcpy(&before_[at], &unwritten, sizeof unwritten);
  std::mt19937_64 random(seed);
  for (const auto& array : arrays_) {
    const Argument& argument = *array.argument;
    if (argument.role == Role::writes) continue;
    for (std::size_t at = array.start; at < array.end(); at += argument.item_bytes())
      store(argument.type, draw(argument, random), &before_[at]);
  }
}

double Trial::amount(const Expression& expression) const {
  return evaluate(expression, world_of(setting_)).median;
}

Trial::Sizes Trial::sizes(const std::vector<Expression>& dimensions) const {
  Sizes sizes{1, 1, 1};
  for (std::size_t i = 0; i < dimensions.size(); ++i)
    sizes.at(i) = static_cast<unsigned>(amount(dimensions[i]));
  return sizes;
}

std::vector<std::uint64_t> Trial::arguments(std::uint64_t address) const {
  std::vector<std::uint64_t> bits;
  auto array = arrays_.begin();
  for (const auto& argument : exercise_->arguments) {
    if (argument.role == Role::number) {
      store(argument.type, amount(argument.amount), &bits.emplace_back());
    } else {
      bits.push_back(address + array++->start);
    }
  }
  return bits;
}

void Trial::expect(Memory after) {
  if (const std::string stray = stray_write(after); !stray.empty()) fail("the starter {}", stray);
  if (after == before_) fail("the starter writes nothing, so an empty kernel would match it");
  expected_ = std::move(after);
}

std::string Trial::judge(const Memory& after) const {
  if (after == expected_) return "";
  std::string wrong = stray_write(after);
  if (!wrong.empty()) wrong = "the kernel " + wrong;
  for (const auto& array : arrays_) {
    if (wrong.empty() && array.argument->role != Role::reads) wrong = wrong_items(array, after);
  }
  return wrong.empty() ? "" : fmt::format("At {}, {}.", format_setting(setting_), wrong);
}

std::string Trial::stray_write(const Memory& after) const {
  for (const auto& array : arrays_) {
    const Argument& argument = *array.argument;
    const auto changed = [&](std::size_t from, std::size_t to) {
      return std::memcmp(&before_[from], &after[from], to - from) != 0;
    };
    const std::size_t next =
        &array == &arrays_.back() ? after.size() : (&array + 1)->start - gap_bytes / 2;
    if (changed(&array == arrays_.data() ? 0 : array.start - gap_bytes / 2, array.start))
      return fmt::format("writes before the start of `{}`", argument.name);
    if (changed(array.end(), next)) {
      return fmt::format("writes past the end of `{}`, which has {}", argument.name,
                         counted(array.items, "item"));
    }
    if (argument.role == Role::reads && changed(array.start, array.end()))
      return fmt::format("changes `{}`, which it should only read", argument.name);
  }
  return "";
}

std::string Trial::wrong_items(const Array& array, const Memory& after) const {
  const Argument& argument = *array.argument;
  const double tolerance = argument.type == Type::int32 ? 0 : exercise_->tolerance;
  std::string first;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < array.items; ++i) {
    const std::size_t at = array.start + i * argument.item_bytes();
    if (std::memcmp(&after[at], &expected_[at], argument.item_bytes()) == 0) continue;
    const double wanted = load(argument.type, &expected_[at]);
    const double gap = std::abs(load(argument.type, &after[at]) - wanted);
    if (std::isfinite(gap) && gap <= tolerance * std::max(1.0, std::abs(wanted))) continue;
    if (wrong++ > 0) continue;
    first = fmt::format("`{}[{}]` is {} and should be {}", argument.name, i,
                        shown(argument.type, &after[at]), shown(argument.type, &expected_[at]));
  }
  if (wrong == 0) return "";
  return fmt::format("{}. Wrong items: {} of {}", first, format_number(static_cast<double>(wrong)),
                     format_number(static_cast<double>(array.items)));
}

}  // namespace cuwhy::exercise
