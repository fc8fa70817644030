#pragma once

#include <functional>

#include "support/files.hpp"

namespace cuwhy::classroom {

constexpr std::size_t max_files = 200'000;

/// A file in a folder or an archive, read only when it is wanted.
struct StoredFile {
  std::string path{};  ///< With `/` between its parts. Never used to write anything.
  /// Returns the bytes, or throws if there are more than the given limit. Any thread may call it.
  std::function<std::string(std::size_t)> read{};
};

/// The files of a zip archive. Nothing is unpacked to disk.
std::vector<StoredFile> open_zip(const Path& file);
std::vector<StoredFile> open_zip_bytes(const std::string& bytes);

struct PackedFile {
  std::string path;
  std::string bytes;
  bool executable = false;
};

std::string write_zip(const std::vector<PackedFile>& files);

}  // namespace cuwhy::classroom
