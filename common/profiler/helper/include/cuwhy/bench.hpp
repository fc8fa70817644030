#pragma once

#include <cstddef>
#include <cuwhy/error.hpp>
#include <cuwhy/measurement.hpp>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <utility>

namespace cuwhy {

/// Memory that a Bench owns. It converts to a pointer, so it can be passed to a kernel.
template <class T>
struct Array {
  T* data = nullptr;     ///< The first element.
  std::size_t size = 0;  ///< How many elements there are.

  /// The first element.
  operator T*() const { return data; }

  /// The size in bytes.
  [[nodiscard]] std::size_t bytes() const { return size * sizeof(T); }
};

/// The two kinds of host memory.
enum class HostMemory {
  pageable,  ///< From malloc.
  pinned,    ///< From cudaMallocHost.
};

/// One version of the work to be measured.
class Variant {
 public:
  /// Checks `array` after the first run: element `i` must be `expected(i)`, to within
  /// `tolerance` times the larger of its size and 1. Of a long array, about 1,000 evenly spread
  /// elements are checked.
  template <class T, class Expected>
  Variant& expect(Array<T> array, const Expected& expected, double tolerance = 0) {
    checks_.push_back([=] {
      const Sample sample(array.size);
      std::vector<T> found(sample.count);
      sample.download(found.data(), array.data, sizeof(T));
      for (std::size_t i = 0; i < sample.count; ++i) {
        const std::size_t at = sample.first + i * sample.stride;
        compare(at, static_cast<double>(found[i]), static_cast<double>(expected(at)), tolerance);
      }
    });
    return *this;
  }

  /// Adds a value that the program measured itself, with one sample for each repeat.
  Variant& value(const std::string& name, const std::vector<double>& samples);

  /// Adds a value that `compute` gives after each repeat. It can read Run::sm_blocks.
  Variant& value(std::string name, std::function<double(const Run&)> compute);

  /// Fills Run::sm_blocks from an array in which each block stores this_sm() at its own index.
  /// CUPTI 13.0 cannot do this unaided: it reports the first SM's counts for every SM.
  Variant& placed_by(Array<int> sm_of_block) {
    sm_of_block_ = sm_of_block;
    return *this;
  }

 private:
  friend class Bench;
  friend class Job;

  struct Sample {
    explicit Sample(std::size_t size);
    void download(void* host, const void* array, std::size_t element_bytes) const;
    std::size_t stride;
    std::size_t count;
    std::size_t first;
  };
  static void compare(std::size_t index, double found, double expected, double tolerance);

  Run result_;
  Array<int> sm_of_block_;
  std::function<void()> work_;
  std::vector<std::function<void()>> checks_;
  std::vector<std::pair<std::string, std::function<double(const Run&)>>> computed_;
};

/// The memory and the variants for one setting. It frees the memory when it goes.
class Bench {
 public:
  /// A bench for these parameters.
  explicit Bench(Setting setting = {}) : setting_(std::move(setting)) {}

  /// The value of a parameter.
  int operator[](std::string_view parameter) const;

  /// GPU memory that holds `data`, a vector or span, and that the variants only read.
  template <class Data, class T = typename Data::value_type>
  Array<T> input(const Data& data) {
    return array<T>(Role::input, data.data(), data.size());
  }

  /// GPU memory that is put back to `data` before every run.
  template <class Data, class T = typename Data::value_type>
  Array<T> in_place(const Data& data) {
    return array<T>(Role::in_place, data.data(), data.size());
  }

  /// GPU memory for results. Every bit is set before a run that is checked, so that an element
  /// which was never written fails the check.
  template <class T>
  Array<T> output(std::size_t size) {
    return array<T>(Role::output, nullptr, size);
  }

  /// Host memory that is put back to `data` before every run that is checked.
  template <class Data, class T = typename Data::value_type>
  Array<T> host(const Data& data, HostMemory kind) {
    return array<T>(kind == HostMemory::pinned ? Role::pinned : Role::pageable, data.data(),
                    data.size());
  }

  /// Calls `release` when the bench goes: for streams, textures and the like.
  void on_exit(std::function<void()> release);

  /// Adds a variant. `work` is called many times, after the function that made it has returned,
  /// so it must capture by value and launch the same kernels each time.
  Variant& variant(std::string name, std::function<void()> work);

  /// The parameters.
  [[nodiscard]] const Setting& setting() const { return setting_; }

  /// The variants, in the order they were added.
  [[nodiscard]] const std::deque<Variant>& variants() const { return variants_; }

 private:
  friend class Job;
  enum class Role { input, in_place, output, pageable, pinned };

  template <class T>
  Array<T> array(Role role, const void* data, std::size_t size) {
    return {static_cast<T*>(allocate(role, data, size * sizeof(T))), size};
  }
  void* allocate(Role role, const void* data, std::size_t bytes);

  Setting setting_;
  std::vector<std::shared_ptr<void>> owned_;
  std::vector<std::function<void()>> before_each_run_;
  std::vector<std::function<void()>> before_checked_run_;
  std::deque<Variant> variants_;
};

/// Repeatable numbers from 0 up to 1, different for each seed.
/// They last as long as the program, so a lambda can capture them cheaply.
std::span<const float> random_floats(std::size_t size, unsigned seed = 1);

}  // namespace cuwhy
