#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <cuwhy/bench.hpp>
#include <limits>

#include "profiler/helper/gpu.hpp"
#include "support/fail.hpp"

namespace cuwhy {
namespace {

void copy(void* to, const void* from, std::size_t bytes) {
  check_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying an array");
}

}  // namespace

Variant& Variant::value(const std::string& name, const std::vector<double>& samples) {
  if (samples.empty()) fail("the value `{}` has no samples", name);
  result_.values[name] = samples;
  return *this;
}

Variant& Variant::value(std::string name, std::function<double(const Run&)> compute) {
  computed_.emplace_back(std::move(name), std::move(compute));
  return *this;
}

// An odd stride visits every lane of a warp, and the last element is always among those checked.
Variant::Sample::Sample(std::size_t size)
    : stride(size / 1024 | 1U), count((size + stride - 1) / stride), first((size - 1) % stride) {}

void Variant::Sample::download(void* host, const void* array, std::size_t element_bytes) const {
  const auto* start = static_cast<const std::byte*>(array) + first * element_bytes;
  check_cuda(cudaMemcpy2D(host, element_bytes, start, stride * element_bytes, element_bytes, count,
                          cudaMemcpyDefault),
             "reading results");
}

void Variant::compare(std::size_t index, double found, double expected, double tolerance) {
  if (std::abs(found - expected) <= tolerance * std::max(std::abs(expected), 1.0)) return;
  fail("wrong result: element {} is {}, and the CPU gets {}", index, found, expected);
}

int Bench::operator[](std::string_view parameter) const {
  const auto found = setting_.find(parameter);
  if (found == setting_.end()) fail("there is no parameter `{}`", parameter);
  if (found->second > std::numeric_limits<int>::max())
    fail("`{}` is too large for an int", parameter);
  return static_cast<int>(found->second);
}

void Bench::on_exit(std::function<void()> release) {
  owned_.emplace_back(nullptr, [release = std::move(release)](void* /*nothing*/) { release(); });
}

Variant& Bench::variant(std::string name, std::function<void()> work) {
  if (std::ranges::count(variants_, name, [](const Variant& v) { return v.result_.variant; }) > 0) {
    fail("there are two variants called `{}`", name);
  }
  Variant& variant = variants_.emplace_back();
  variant.result_.variant = std::move(name);
  variant.work_ = std::move(work);
  return variant;
}

void* Bench::allocate(Role role, const void* data, std::size_t bytes) {
  usable_device();
  void* memory = nullptr;
  if (role == Role::pageable) {
    memory =
        owned_.emplace_back(::operator new(bytes), [](void* block) { ::operator delete(block); })
            .get();
  } else {
    const bool pinned = role == Role::pinned;
    check_cuda(pinned ? cudaMallocHost(&memory, bytes) : cudaMalloc(&memory, bytes),
               fmt::format("allocating {} bytes", bytes));
    owned_.emplace_back(memory, pinned ? cudaFreeHost : cudaFree);
  }

  if (role == Role::output) {
    before_checked_run_.emplace_back(
        [=] { check_cuda(cudaMemset(memory, 0xFF, bytes), "clearing an array"); });
    return memory;
  }
  copy(memory, data, bytes);
  if (role != Role::input) {
    const void* original = allocate(Role::input, data, bytes);
    (role == Role::in_place ? before_each_run_ : before_checked_run_).emplace_back([=] {
      copy(memory, original, bytes);
    });
  }
  return memory;
}

std::span<const float> random_floats(std::size_t size, unsigned seed) {
  // The settings of a sweep share one sequence, which is made again only when it is too short.
  static std::map<unsigned, std::deque<std::vector<float>>> sequences;
  auto& made = sequences[seed];
  if (!made.empty() && made.back().size() >= size) return std::span(made.back()).first(size);

  // The standard distributions differ between libraries, and recordings must not.
  auto& values = made.emplace_back(size + size / 8);
  std::uint64_t state = seed;
  for (float& value : values) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    value = static_cast<float>(state >> 40) / (1 << 24);
  }
  return std::span(values).first(size);
}

}  // namespace cuwhy
