#pragma once

#include "classroom/assign/coursework.hpp"

namespace cuwhy::classroom {

/// A zip archive for Gradescope: the running program with its loader and libraries, the
/// assignment, its labs, and the students' ids and addresses.
std::string gradescope_archive(const Path& assignment_file, const Coursework& work,
                               const Roster& roster, bool show_verdicts);

/// Whether a file is such an archive, which a new one may replace.
bool is_gradescope_archive(const Path& file);

/// Inside that archive: grades `root`/submission, and writes `root`/results/results.json.
void run_gradescope(const Path& root);

/// A file of this name in the archive shows verdicts before the due date.
constexpr const char* show_verdicts_file = "show-verdicts";

}  // namespace cuwhy::classroom
