#pragma once

#include <cstdio>
#include <string>

namespace cuwhy::diagnosis {

/// A file that is opened before the program starts, so that a bad name does not waste the run. Its
/// old contents stay until there is something to write. With no name, it is false.
class OutputFile {
 public:
  explicit OutputFile(std::string name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  explicit operator bool() const { return !name_.empty(); }

  void write(std::string_view bytes);

  /// Throws if any write failed.
  void check() const;

 private:
  void open(const char* mode);

  std::string name_;
  std::FILE* file_ = nullptr;
  bool is_new_ = false;
  bool begun_ = false;
};

}  // namespace cuwhy::diagnosis
