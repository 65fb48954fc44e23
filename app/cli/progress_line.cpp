#include "app/cli/progress_line.hpp"

#include <unistd.h>

#include <cstdio>

#include "app/cli/text.hpp"

namespace phaseloop::app {

ProgressLine::ProgressLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs("\r\033[K", stderr);
}

void ProgressLine::update(std::size_t runs, std::size_t found, std::string_view noun) {
  if (on_terminal_) show("Searching: " + count_of(found, noun) + " in " + count_of(runs, "run"));
}

void ProgressLine::show(std::string_view text) {
  using namespace std::chrono_literals;
  if (!on_terminal_ || std::chrono::steady_clock::now() - last_ < (shown_ ? 100ms : 400ms)) return;
  last_ = std::chrono::steady_clock::now();
  shown_ = true;
  std::fprintf(stderr, "\r\033[K%s (Ctrl-C stops and reports)", std::string(text).c_str());
}

}  // namespace phaseloop::app
