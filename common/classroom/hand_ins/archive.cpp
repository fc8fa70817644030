#include "classroom/hand_ins/archive.hpp"

#include <sys/stat.h>
#include <zip.h>

#include <memory>
#include <mutex>

#include "support/fail.hpp"
#include "support/text.hpp"

namespace cuwhy::classroom {
namespace {

/// An open archive. It is discarded, never saved, when the last user lets go of it.
struct Zip {
  Zip() { zip_error_init(&error); }
  Zip(const Zip&) = delete;
  Zip& operator=(const Zip&) = delete;
  ~Zip() {
    if (archive != nullptr) zip_discard(archive);
    zip_error_fini(&error);
  }

  void open(zip_source_t* source, int flags) {
    if (source != nullptr) archive = zip_open_from_source(source, flags, &error);
    if (archive == nullptr) zip_source_free(source);
    check(archive != nullptr);
  }

  void check(bool succeeded) {
    if (succeeded) return;
    fail("cannot use the zip archive: {}",
         archive != nullptr ? zip_strerror(archive) : zip_error_strerror(&error));
  }

  std::string extract(zip_uint64_t index, std::size_t limit) {
    const std::scoped_lock lock(reading);
    zip_stat_t entry;
    check(zip_stat_index(archive, index, 0, &entry) == 0);
    if (entry.size > limit) fail("larger than the limit of {} KiB", limit / 1024);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, index, 0),
                                                                 zip_fclose);
    check(file != nullptr);
    // The checksum is tested by the read that finds the end, so ask for one byte more.
    std::string content(entry.size + 1, '\0');
    const auto size = zip_fread(file.get(), content.data(), content.size());
    if (size != static_cast<zip_int64_t>(entry.size) ||
        zip_fread(file.get(), &content.back(), 1) != 0)
      fail("cannot use the zip archive: this file in it is damaged");
    content.pop_back();
    return content;
  }

  zip_t* archive = nullptr;
  zip_error_t error{};
  std::string bytes;
  std::mutex reading;
};

std::vector<StoredFile> files_of(const std::shared_ptr<Zip>& zip) {
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip->archive, 0));
  if (count > max_files) fail("it is over the limit of {} files", max_files);
  std::vector<StoredFile> files;
  for (zip_uint64_t i = 0; i < count; ++i) {
    const char* name = zip_get_name(zip->archive, i, ZIP_FL_ENC_GUESS);
    zip->check(name != nullptr);
    std::string path = replace_all(name, "\\", "/");
    if (path.ends_with('/')) continue;
    files.push_back({.path = std::move(path),
                     .read = [zip, i](std::size_t limit) { return zip->extract(i, limit); }});
  }
  return files;
}

}  // namespace

std::vector<StoredFile> open_zip(const Path& file) {
  const auto zip = std::make_shared<Zip>();
  zip->open(zip_source_file_create(file.c_str(), 0, -1, &zip->error), ZIP_RDONLY);
  return files_of(zip);
}

std::vector<StoredFile> open_zip_bytes(const std::string& bytes) {
  const auto zip = std::make_shared<Zip>();
  zip->bytes = bytes;
  zip->open(zip_source_buffer_create(zip->bytes.data(), bytes.size(), 0, &zip->error), ZIP_RDONLY);
  return files_of(zip);
}

std::string write_zip(const std::vector<PackedFile>& files) {
  constexpr zip_uint32_t fastest = 1;
  constexpr int mode_shift = 16;  // Where the format keeps a file's Unix mode.
  const TemporaryFolder folder;
  const Path path = folder.path() / "archive.zip";
  Zip zip;
  zip.open(zip_source_file_create(path.c_str(), 0, -1, &zip.error), ZIP_CREATE);
  for (const auto& file : files) {
    zip_source_t* source = zip_source_buffer(zip.archive, file.bytes.data(), file.bytes.size(), 0);
    const auto added = zip_file_add(zip.archive, file.path.c_str(), source, ZIP_FL_ENC_GUESS);
    if (added < 0) zip_source_free(source);
    zip.check(added >= 0);
    const auto index = static_cast<zip_uint64_t>(added);
    const zip_uint32_t mode = S_IFREG | (file.executable ? 0755 : 0644);
    zip.check(zip_set_file_compression(zip.archive, index, ZIP_CM_DEFLATE, fastest) == 0);
    zip.check(zip_file_set_external_attributes(zip.archive, index, 0, ZIP_OPSYS_UNIX,
                                               mode << mode_shift) == 0);
  }
  zip.check(zip_close(zip.archive) == 0);
  zip.archive = nullptr;
  return read_file(path, SIZE_MAX);
}

}  // namespace cuwhy::classroom
