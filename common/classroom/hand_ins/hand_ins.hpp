#pragma once

#include "classroom/hand_ins/archive.hpp"
#include "classroom/hand_ins/file_names.hpp"
#include "course/worksheet/worksheet.hpp"

namespace cuwhy::classroom {

constexpr int max_folder_depth = 8;
constexpr std::size_t max_files_each = 200;
constexpr std::size_t max_inner_zip_bytes = 16 * mebibyte;
constexpr std::size_t max_sheet_bytes_each = 2 * mebibyte;

/// The files of one student.
struct HandIn {
  std::vector<StoredFile> files{};
  bool late = false;
  std::string group{};  ///< What Canvas called the files' author, if that is not this student.
  Names doubts{};       ///< Why a file that may be theirs was given to nobody.
  Names notes{};        ///< For the instructor.
};

/// A file whose name does not show one owner.
struct Stray {
  StoredFile file{};
  Students fits{};      ///< Those whom its name fits equally well.
  Students mentions{};  ///< If it fits nobody: those whose id or name is somewhere in its path.
};

struct HandIns {
  std::vector<HandIn> by_student;  ///< In the roster's order.
  std::vector<Stray> strays;
};

/// The files of a folder or a zip archive, or the one file named. Hidden files, editors' backups
/// and the folder `skipped` are left out, and links are not followed.
std::vector<StoredFile> open_files(const Path& path, const Path& skipped = {});

/// Sorts the files of folders and archives by student, from their names alone.
/// An empty roster is filled with the students that the names show.
HandIns collect_hand_ins(const std::vector<Path>& paths, Roster& roster, const Path& skipped);

struct FoundSheet {
  std::string file;
  course::Sheet sheet;
};

struct FoundKernel {
  std::string file;
  std::string source;
};

struct Contents {
  std::vector<FoundSheet> sheets;
  std::vector<FoundKernel> kernels;
  Names refusals;  ///< One for each file that gave neither.
  /// The first of those that may be a later version of a sheet, or of a kernel, that was read.
  std::string lost_sheet;
  std::string lost_kernel;
};

enum class Wanted { everything, kernels };

/// Finds a student's sheets by content and their kernels by name, in a zip archive of their own
/// too.
Contents read_hand_in(const HandIn& hand_in, Wanted wanted = Wanted::everything);

}  // namespace cuwhy::classroom
