#pragma once

#include "classroom/assign/coursework.hpp"

namespace cuwhy::classroom {

/// One page from which each student gets their own sheets by typing their id. It holds the blank
/// sheets under short hashes of the ids: no id, name, secret, case, prediction or verdict.
std::string handout_page(const Coursework& work, const Roster& roster);

/// Writes that page and sheets/ID.md, and returns their paths. Refuses to replace a different
/// sheet.
Names write_handout(const Coursework& work, const Roster& roster, const Path& folder);

}  // namespace cuwhy::classroom
