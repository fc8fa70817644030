#include <link.h>
#include <sys/auxv.h>
#include <sys/utsname.h>

#include <algorithm>
#include <set>

#include "classroom/gradescope/gradescope.hpp"
#include "classroom/hand_ins/archive.hpp"
#include "classroom/pages/pages.hpp"
#include "course/labs/second_kernels.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {
namespace {

constexpr std::size_t max_packed_bytes = 512 * mebibyte;

PackedFile copy_of(const Path& file, const Path& name, bool executable = false) {
  return {name, read_file(file, max_packed_bytes), executable};
}

// With its own loader and C library, the program does not care how old the grader's are.
void pack_program(std::vector<PackedFile>& files) {
  utsname system{};
  if (uname(&system) != 0 || std::string_view(system.machine) != "x86_64")
    fail(
        "Gradescope runs x86-64 programs, and this machine is {}. Make the archive on an x86-64 "
        "one",
        system.machine);
  struct Loaded {
    Path file;
    bool is_loader;
  };
  std::vector<Loaded> loaded;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* list) {
        if (contains(object->dlpi_name, "/")) {
          static_cast<std::vector<Loaded>*>(list)->push_back(
              {object->dlpi_name, object->dlpi_addr == getauxval(AT_BASE)});
        }
        return 0;
      },
      &loaded);
  files.push_back(copy_of("/proc/self/exe", "bin/cuwhy", true));
  // The loader goes in bin/ because the program looks for its labs from the running file's folder.
  for (const auto& [file, is_loader] : loaded)
    files.push_back(copy_of(file, is_loader ? "bin/loader" : "lib" / file.filename(), is_loader));
}

Path packed_folder(const course::Lab& lab) { return Path("share/cuwhy/labs") / lab.manifest.name; }

void pack_lab(const course::Lab& lab, const std::string& recording,
              std::vector<PackedFile>& files) {
  const course::Lab packed{.folder = packed_folder(lab), .manifest = {}};
  files.push_back(copy_of(lab.folder / "lab.toml", packed.folder / "lab.toml"));
  files.push_back(copy_of(lab.recording_path(recording), packed.recording_path(recording)));
}

// Only what Gradescope needs: an export would carry the class's other grades.
std::string address_list(const Roster& roster) {
  std::string csv = csv_line({"id", "email"});
  for (const auto& student : roster.students()) {
    Names ids = student.aliases;
    ids.push_back(student.id);
    const auto address =
        std::ranges::find_if(ids, [](const auto& id) { return contains(id, "@"); });
    if (address == ids.end()) {
      fail(
          "Gradescope knows students by e-mail address, and the roster has none for {}. Add a "
          "column called email",
          student.display_name());
    }
    csv += csv_line({student.id, *address});
  }
  return csv;
}

}  // namespace

bool is_gradescope_archive(const Path& file) {
  try {
    return std::ranges::count(open_zip(file), "bin/cuwhy", &StoredFile::path) > 0;
  } catch (const Error&) {
    return false;
  }
}

std::string gradescope_archive(const Path& assignment_file, const Coursework& work,
                               const Roster& roster, bool show_verdicts) {
  work.require_measured();
  std::vector<PackedFile> files{
      {"setup.sh", std::string(embedded("setup.sh")), true},
      {"run_autograder", std::string(embedded("run_autograder.sh")), true},
      {"roster.csv", address_list(roster)},
      copy_of(assignment_file, "assignment.toml")};
  if (show_verdicts) files.push_back({show_verdicts_file, ""});
  for (const auto& task : work.tasks()) {
    pack_lab(*task.lab, task.manifest.recording, files);
    if (const auto& kernels = task.lab->manifest.second_kernels) {
      const course::Lab& second = kernels->lab();
      pack_lab(second, second.manifest.recording, files);
      files.push_back(copy_of(second.folder / "lab.cu", packed_folder(second) / "lab.cu"));
    }
  }
  // Two pools may predict from one lab.
  std::set<Path> packed;
  std::erase_if(files, [&](const PackedFile& file) { return !packed.insert(file.path).second; });
  pack_program(files);
  return write_zip(files);
}

}  // namespace cuwhy::classroom
