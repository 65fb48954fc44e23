#include "bindings/engine/output.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace phaseloop::js {

void ProcessOutput::write(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      ::poll(&writable, 1, -1);
    } else if (errno == EPIPE) {
      std::signal(SIGPIPE, SIG_DFL);
      std::raise(SIGPIPE);
      return;
    } else if (errno != EINTR) {
      if (descriptor == STDOUT_FILENO) on_failure_(errno);
      return;
    }
  }
}

bool ProcessOutput::is_terminal(int descriptor) const { return isatty(descriptor) != 0; }

}  // namespace phaseloop::js
