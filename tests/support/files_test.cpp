#include "support/files.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <cuwhy/error.hpp>

namespace cuwhy {
namespace {

using std::filesystem::perms;
constexpr perms owner_only = perms::owner_read | perms::owner_write;

/// Makes writes past a small size fail, as they do on a full disk.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{100, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::ignore = std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST(WholeFiles, KeepTheirPermissionsAndLinks) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "secret";
  EXPECT_TRUE(create_file(file, "one", Readers::owner_only));
  EXPECT_EQ(status(file).permissions(), owner_only);
  permissions(file, owner_only | perms::group_read);
  create_symlink(file, folder.path() / "link");
  write_file(folder.path() / "link", "two");
  EXPECT_EQ(read_file(file, 10), "two");
  EXPECT_EQ(status(file).permissions(), owner_only | perms::group_read);
  EXPECT_EQ(list_folder(folder.path()).size(), 2U);
  EXPECT_THROW(write_file("/dev/full", "three"), Error);
}

TEST(WholeFiles, AFullDiskChangesNothing) {
  const TemporaryFolder folder;
  const Path kept = folder.path() / "kept";
  write_file(kept, "old");
  const std::string large(1000, 'x');
  FileSet files;
  files.write(kept, "new");
  files.write(folder.path() / "small", "new");
  files.write(folder.path() / "large", large);
  {
    const FullDisk full;
    EXPECT_THROW(files.commit(), Error);
    EXPECT_THROW(write_file(kept, large), Error);
    EXPECT_THROW(create_file(folder.path() / "large", large), Error);
  }
  EXPECT_EQ(list_folder(folder.path()), std::vector{kept});
  EXPECT_EQ(read_file(kept, 10), "old");
  files.commit();
  EXPECT_EQ(list_folder(folder.path()).size(), 3U);
  EXPECT_EQ(read_file(kept, 10), "new");
}

TEST(WholeFiles, ASetMayHaveMoreFilesThanThereAreDescriptors) {
  const TemporaryFolder folder;
  const auto write_many = [&] {
    const rlimit few{32, 32};
    setrlimit(RLIMIT_NOFILE, &few);
    FileSet files;
    for (int i = 0; i < 100; ++i) files.write(folder.path() / std::to_string(i), "text");
    files.commit();
    std::_Exit(0);
  };
  EXPECT_EXIT(write_many(), ::testing::ExitedWithCode(0), "");
  EXPECT_EQ(list_folder(folder.path()).size(), 100U);
}

}  // namespace
}  // namespace cuwhy
