#include "diagnosis/capture/output_file.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "support/fail.hpp"

namespace cuwhy::diagnosis {

OutputFile::OutputFile(std::string name) : name_(std::move(name)) {
  if (name_.empty()) return;
  is_new_ = !exists(std::filesystem::symlink_status(name_));
  open("ae");
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (is_new_ && !begun_) std::remove(name_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (!std::exchange(begun_, true)) open("we");
  std::fwrite(bytes.data(), 1, bytes.size(), file_);
}

void OutputFile::check() const {
  if (file_ != nullptr && (std::fflush(file_) != 0 || std::ferror(file_) != 0))
    fail("{}: cannot write: {}", name_, std::strerror(errno));
}

void OutputFile::open(const char* mode) {
  std::FILE* file = std::fopen(name_.c_str(), mode);
  if (file == nullptr) fail("{}: cannot write: {}", name_, std::strerror(errno));
  if (file_ != nullptr) std::fclose(file_);
  file_ = file;
}

}  // namespace cuwhy::diagnosis
