#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cuwhy {

using Path = std::filesystem::path;

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// The file's bytes. Refuses a file of more than `limit` bytes without reading it.
std::string read_file(const Path& path, std::size_t limit);

/// Who may read a new file. A file that is replaced keeps the permissions that it had.
enum class Readers { usual, owner_only };

/// Replaces the file in one step, so that a kill or a full disk leaves it as it was.
void write_file(const Path& path, std::string_view bytes, Readers readers = Readers::usual);

/// Writes the whole file unless it exists, and says whether it did.
bool create_file(const Path& path, std::string_view bytes, Readers readers = Readers::usual);

/// Changes to several files that belong together. Nothing is touched before `commit`.
class FileSet {
 public:
  void write(Path path, std::string bytes, Readers readers = Readers::usual);
  void remove(Path path);

  /// Puts every file's bytes on the disk, and only then gives them their names, with signals held
  /// back. If any cannot be written, it throws and no file has changed.
  void commit() const;

 private:
  struct File {
    Path path;
    std::string bytes;
    Readers readers;
  };
  std::vector<File> written_;
  std::vector<Path> removed_;
};

/// The folder's entries, sorted; none if there is no such folder.
std::vector<Path> list_folder(const Path& folder);

/// The folder of the running program.
Path program_folder();

/// A new private folder, removed with its contents at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace cuwhy
