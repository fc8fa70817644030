#include "learner/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace cuwhy::learner {
namespace {

volatile std::sig_atomic_t told_to_stop = 0;
volatile std::sig_atomic_t needs_redraw = 0;

constexpr char control_d = '\4';

}  // namespace

Keyboard::Keyboard() : is_terminal_(tcgetattr(STDIN_FILENO, &original_) == 0) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int /*signal*/) { told_to_stop = 1; });
  for (const int signal : {SIGCONT, SIGWINCH})
    std::signal(signal, [](int /*signal*/) { needs_redraw = 1; });
  take_terminal();
}

Keyboard::~Keyboard() {
  if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &original_);
}

void Keyboard::take_terminal() const {
  if (!is_terminal_) return;
  termios keys = original_;
  keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  keys.c_cc[VMIN] = 1;
  keys.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &keys);
}

char Keyboard::wait(int other, std::chrono::milliseconds time) {
  std::array<pollfd, 2> wanted{{{open_ ? STDIN_FILENO : -1, POLLIN, 0}, {other, POLLIN, 0}}};
  if (told_to_stop == 0) poll(wanted.data(), wanted.size(), static_cast<int>(time.count()));
  if (told_to_stop != 0) return quit;
  if (needs_redraw != 0) {
    needs_redraw = 0;
    take_terminal();  // After Ctrl-Z, the shell has put its own settings back.
    return redraw;
  }
  if (wanted[0].revents == 0) return no_key;
  char key = no_key;
  open_ = read(STDIN_FILENO, &key, 1) == 1;
  // The end of a pipe is not a request to stop, but the loss of a terminal is.
  return is_terminal_ && (!open_ || key == control_d) ? quit : key;
}

}  // namespace cuwhy::learner
