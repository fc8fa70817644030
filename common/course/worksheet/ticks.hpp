#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuwhy::course {

/// A box that opens a line, and is either empty or holds one of the usual ticks.
struct Box {
  bool ticked;
  std::string_view text;  ///< The rest of the line.
};

std::optional<Box> read_box(std::string_view line);

/// What a student put beside one cause.
struct Tick {
  bool in_box = false;  ///< Whether it is a usual tick, inside the box.
  std::string sign{};   ///< Whatever was written, without the box and the bullet.

  [[nodiscard]] bool is_blank() const { return !in_box && sign.empty(); }
};

/// What is left of the margin of a cause's line once the bullet and the box are taken away.
std::string sign_in(std::string_view margin);

/// Whether people tick with this sign.
bool is_tick_sign(std::string_view sign);

struct Choice {
  std::vector<std::size_t> ticked{};
  bool unclear = false;  ///< There are signs that may mean something else.
};

/// Which causes the signs beside a question's causes choose.
Choice choose(const std::vector<Tick>& ticks);

}  // namespace cuwhy::course
