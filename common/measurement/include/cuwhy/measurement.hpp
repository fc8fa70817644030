#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cuwhy {

/// A value for each of a lab's parameters.
using Setting = std::map<std::string, std::int64_t, std::less<>>;

/// One row of a timeline. Times are nanoseconds from the start of the run.
struct Event {
  /// What happened: a CUDA call on the host, or work on the GPU.
  enum class Kind { call, kernel, copy, fill };
  Kind kind = Kind::call;   ///< What happened.
  std::string name;         ///< The call, the kernel, or the direction of the copy.
  std::int64_t start = 0;   ///< When it began.
  std::int64_t end = 0;     ///< When it ended.
  std::int64_t bytes = 0;   ///< The size of a copy or fill.
  std::int64_t stream = 0;  ///< The GPU queue or CPU thread, in order of first use.
  /// Member by member.
  bool operator==(const Event&) const = default;
};

/// One machine instruction and how often it ran.
struct Instruction {
  std::string text;          ///< The disassembly; empty if nvdisasm was not found.
  std::int64_t offset = 0;   ///< Bytes from the start of the kernel.
  std::int64_t line = 0;     ///< Its source line; 0 if unknown.
  std::int64_t warps = 0;    ///< Times that a warp executed it.
  std::int64_t threads = 0;  ///< Active threads, summed over those executions.
  /// Member by member.
  bool operator==(const Instruction&) const = default;
};

/// The machine code of one kernel.
struct KernelCode {
  std::string name;                       ///< The kernel's name.
  std::vector<Instruction> instructions;  ///< In address order.
  /// Member by member.
  bool operator==(const KernelCode&) const = default;
};

/// A line of a kernel's source, and the kinds of machine instruction made from it.
struct SourceLine {
  std::string file;                  ///< As the compiler saw it.
  std::int64_t number = 0;           ///< From 1.
  std::string text;                  ///< Empty if the file was not found.
  std::int64_t loop_depth = 0;       ///< Loops around its most deeply nested instruction.
  std::vector<std::string> opcodes;  ///< Such as LDG.
  /// For each opcode, how often a warp executed it in one launch. Empty if that was not counted.
  std::vector<std::int64_t> executed{};
  /// For each opcode, what it wasted: sectors, turns of shared memory, or lanes at a branch.
  std::vector<std::int64_t> wasted{};
  /// Member by member.
  bool operator==(const SourceLine&) const = default;
};

/// Everything measured for one variant at one setting, or for one part of a profiled program.
struct Run {
  std::string variant;  ///< The variant's name.
  /// Samples by name: one for an exact value, one per repeat for a value that varies.
  std::map<std::string, std::vector<double>, std::less<>> values;
  std::vector<Event> timeline;          ///< The repeat of median length, if asked for.
  std::vector<KernelCode> code;         ///< Counts per instruction, if asked for.
  std::vector<std::int64_t> sm_blocks;  ///< Blocks that each SM ran in the last repeat.
  /// What a profile knows of this part in words, such as its `kind`.
  std::map<std::string, std::string, std::less<>> labels{};
  std::vector<SourceLine> lines{};  ///< Of a profiled kernel that has line information.

  /// The median of a value. Times are in seconds.
  /// @throws Error if it was not measured.
  double operator[](std::string_view name) const;
  /// Member by member.
  bool operator==(const Run&) const = default;
};

/// The runs of every variant at one setting.
struct Point {
  Setting setting;        ///< The parameters.
  std::vector<Run> runs;  ///< One for each variant.

  /// @throws Error if there is no such variant.
  const Run& operator[](std::string_view variant) const;
  /// Member by member.
  bool operator==(const Point&) const = default;
};

/// Where a measurement came from.
struct Origin {
  std::string gpu;           ///< The product name.
  std::string architecture;  ///< Such as sm_90.
  std::string driver;        ///< The newest CUDA version that the driver supports.
  std::string toolkit;       ///< The CUDA version of the build.
  std::string date;          ///< In UTC.
  std::string source_hash;   ///< Of the lab's source, as it was compiled.
  Setting facts;             ///< Sizes of the GPU, such as `sms`.
  /// Member by member.
  bool operator==(const Origin&) const = default;
};

/// A lab's values at one or more settings.
struct Measurement {
  std::string lab;            ///< The lab's name.
  Origin origin;              ///< The GPU, tools and date.
  std::vector<Point> points;  ///< One for each setting.

  /// The point at this setting, or null.
  [[nodiscard]] const Point* find(const Setting& setting) const;
  /// Member by member.
  bool operator==(const Measurement&) const = default;
};

}  // namespace cuwhy
