#pragma once

#include "classroom/assign/coursework.hpp"

namespace cuwhy::classroom {

/// The book's editor and the worksheet reader in WebAssembly, which only a build with the book has.
struct Editor {
  /// Those that came with this program; empty if none did.
  static Editor installed();

  std::string script{};
  std::string style{};
};

/// One page on which each student finds their own sheets by typing their id, and answers them. With
/// an empty `editor` they can only download them. It holds what the blank sheets print, under short
/// hashes of the ids: no id, name, secret, case, answer or verdict.
std::string handout_page(const Coursework& work, const Roster& roster, const Editor& editor);

}  // namespace cuwhy::classroom
