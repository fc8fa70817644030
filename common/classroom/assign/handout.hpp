#pragma once

#include "classroom/assign/handout_page.hpp"

namespace cuwhy::classroom {

/// Adds handout.html and sheets/ID.md to `files`, and returns their paths.
Names add_handout(const Coursework& work, const Roster& roster, const Path& folder,
                  const Editor& editor, FileSet& files);

/// Adds a file that a student may have worked in. Throws if a different one is there.
void add_unless_edited(const Path& file, std::string text, FileSet& files);

}  // namespace cuwhy::classroom
