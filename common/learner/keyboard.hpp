#pragma once

#include <termios.h>

#include <chrono>

namespace cuwhy::learner {

/// Single keys from standard input, with no echo and no Enter, for as long as it lives.
class Keyboard {
 public:
  static constexpr char no_key = '\0';
  static constexpr char quit = 'q';
  static constexpr char redraw = '\f';

  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  /// Sleeps until there is a key, `other` can be read, or the time is up.
  /// A signal to stop counts as `quit`, and a resized or resumed terminal as `redraw`.
  char wait(int other, std::chrono::milliseconds time);

 private:
  void take_terminal() const;

  termios original_{};
  bool is_terminal_;
  bool open_ = true;
};

}  // namespace cuwhy::learner
