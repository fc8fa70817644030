// Opens what students hand in, within limits.

#include <utf8.h>

#include <algorithm>
#include <set>

#include "classroom/hand_ins/hand_ins.hpp"
#include "exercise/judging/exercise.hpp"
#include "input/decode.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

bool is_zip(std::string_view path) { return lower(path).ends_with(".zip"); }

bool is_hidden(std::string_view part) {
  return (part.starts_with('.') && part != "." && part != "..") || part.starts_with("~$") ||
         has({"__MACOSX", "Thumbs.db", "desktop.ini"}, part);
}

// An editor keeps the version before the last save as `ada.md~` or `ada.md.bak`.
void drop_backups(std::vector<StoredFile>& files) {
  std::set<std::string> backups;
  for (const auto& file : files) backups.insert({file.path + "~", file.path + ".bak"});
  std::erase_if(files, [&](const StoredFile& file) { return backups.contains(file.path); });
}

std::vector<StoredFile> tidied(std::vector<StoredFile> files) {
  std::erase_if(files, [](const StoredFile& file) {
    return std::ranges::any_of(split(file.path, '/'), is_hidden);
  });
  drop_backups(files);
  for (auto& file : files) {
    file.path = printable(utf8::replace_invalid(file.path));
    if (file.path.starts_with("./")) file.path.erase(0, 2);
  }
  std::ranges::stable_sort(files, {}, &StoredFile::path);
  return files;
}

StoredFile refused(const std::string& name, const std::string& why) {
  return {name, [why](std::size_t) -> std::string { fail("{}", why); }};
}

StoredFile on_disk(const std::string& name, const std::string& file) {
  return {name, [file](std::size_t limit) {
            try {
              return read_file(file, limit);
            } catch (const Error& error) {
              // Students read this, and need not know the grader's folders.
              fail("{}", replace_all(error.what(), file + ": ", ""));
            }
          }};
}

void walk(const Path& folder, const std::string& prefix, const Path& skipped,
          std::vector<StoredFile>& files) {
  for (const auto& entry : list_folder(folder)) {
    if (is_hidden(entry.filename().string()) || entry == skipped) continue;
    if (files.size() == max_files) fail("it is over the limit of {} files", max_files);
    const std::string name = prefix + entry.filename().string();
    const auto status = symlink_status(entry);
    if (is_regular_file(status)) {
      files.push_back(on_disk(name, entry));
    } else if (!is_directory(status)) {
      files.push_back(refused(name, "this is a link or a device, not a file"));
    } else if (std::ranges::count(name, '/') >= max_folder_depth) {
      files.push_back(
          refused(name, fmt::format("over the limit of {} folders deep", max_folder_depth)));
    } else {
      try {
        walk(entry, name + "/", skipped, files);
      } catch (const std::filesystem::filesystem_error& error) {
        files.push_back(refused(name, "cannot read: " + error.code().message()));
      }
    }
  }
}

bool has_extension(const Path& file, const Names& extensions) {
  return has(extensions, lower(file.extension().string()));
}

bool is_picture(const Path& file) {
  return has_extension(file, {".png", ".jpg", ".jpeg", ".heic", ".webp", ".gif", ".svg"});
}

// A picture, a program, the class's handout page or a note to the instructor is no second version
// of a worksheet.
bool may_hold_answers(const StoredFile& file) {
  if (is_picture(file.path) || file.path.ends_with("handout.html") ||
      has_extension(file.path, {".json", ".csv", ".log", ".py", ".cpp", ".h", ".cuh", ".cu", ".o",
                                ".ncu-rep", ".nsys-rep"}))
    return false;
  try {
    const std::string text = lower(decode_text(file.read(course::max_worksheet_bytes)));
    return trim(text).empty() || contains(text, "[x]") || contains(text, "[ ]") ||
           contains(text, "cuwhy worksheet") || (contains(text, "`") && contains(text, "=="));
  } catch (const Error&) {
    return true;
  }
}

class HandInReader {
 public:
  explicit HandInReader(Wanted wanted) : wanted_(wanted) {}

  Contents contents;

  void read(const StoredFile& file, const std::string& archive) {
    const std::string name = archive.empty() ? file.path : archive + "/" + file.path;
    if (++files_ > max_files_each) {
      if (files_ == max_files_each + 1)
        refuse(fmt::format("{}: over the limit of {} files for one student", name, max_files_each),
               true, true);
      return;
    }
    try {
      if (exercise::is_kernel_file(name)) {
        contents.kernels.push_back(
            {name, exercise::decode_kernel(file.read(exercise::max_kernel_bytes))});
      } else if (!is_zip(name)) {
        if (wanted_ == Wanted::everything) take_sheets(name, file);
      } else if (archive.empty()) {
        for (const auto& inner : tidied(open_zip_bytes(file.read(max_inner_zip_bytes))))
          read(inner, name);
      } else {
        fail("a zip archive inside a student's zip archive is not opened");
      }
    } catch (const Error& error) {
      refuse(fmt::format("{}: {}", name, error.what()), may_hold_answers(file),
             exercise::is_kernel_file(name) || is_zip(name));
    }
  }

 private:
  void refuse(const std::string& why, bool may_be_sheet, bool may_be_kernel) {
    contents.refusals.push_back(why);
    if (may_be_sheet && contents.lost_sheet.empty()) contents.lost_sheet = why;
    if (may_be_kernel && contents.lost_kernel.empty()) contents.lost_kernel = why;
  }

  void take_sheets(const std::string& name, const StoredFile& file) {
    constexpr const char* advice = "Hand in the worksheet as a file of plain text";
    if (has_extension(name, {".html"})) fail("this is a web page or a text entry. {}", advice);
    if (is_picture(name)) fail("this is a picture. {}", advice);
    if (has_extension(name, {".tar", ".gz", ".tgz", ".7z", ".rar"}))
      fail("this archive is not a zip archive, so it is not opened. {}", advice);
    const std::string bytes = file.read(course::max_worksheet_bytes);
    auto sheets = course::read_sheets(bytes);
    bytes_ += bytes.size();
    if (bytes_ > max_sheet_bytes_each)
      fail("over the limit of {} KiB of worksheets for one student", max_sheet_bytes_each / 1024);
    for (auto& sheet : sheets) contents.sheets.push_back({name, std::move(sheet)});
  }

  Wanted wanted_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<StoredFile> open_files(const Path& path, const Path& skipped) {
  if (!exists(path)) fail("there is no such file or folder");
  if (!is_directory(path))
    return tidied(is_zip(path.string()) ? open_zip(path)
                                        : std::vector{on_disk(path.filename(), path)});
  std::vector<StoredFile> files;
  walk(canonical(path), "", skipped.empty() ? skipped : weakly_canonical(absolute(skipped)), files);
  return tidied(std::move(files));
}

Contents read_hand_in(const HandIn& hand_in, Wanted wanted) {
  HandInReader reader(wanted);
  for (const auto& doubt : hand_in.doubts) reader.contents.refusals.push_back(doubt);
  for (const auto& file : hand_in.files) reader.read(file, "");
  return std::move(reader.contents);
}

}  // namespace cuwhy::classroom
