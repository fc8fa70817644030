#pragma once

#include "classroom/assign/coursework.hpp"

namespace cuwhy::classroom {

/// One page from which each student gets their own sheets by typing their id. It holds the blank
/// sheets under short hashes of the ids: no id, name, secret, case, prediction or verdict.
std::string handout_page(const Coursework& work, const Roster& roster);

/// Adds that page and sheets/ID.md to `files`, and returns their paths.
Names add_handout(const Coursework& work, const Roster& roster, const Path& folder, FileSet& files);

/// Adds a file that a student may have worked in. Throws if a different one is there.
void add_unless_edited(const Path& file, std::string text, FileSet& files);

}  // namespace cuwhy::classroom
