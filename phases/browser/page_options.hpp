#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/loop/time.hpp"

namespace phaseloop::browser {

// Something that the user does.
struct Input {
  // click, key, scroll, resize, hide or show.
  std::string action;
  std::string argument;
  // Since the page's first script began.
  Nanos at = 0;
};

// The page that a script runs in, and what happens to it.
struct PageOptions {
  bool hidden = false;
  double refresh_rate = 60;
  bool paints = false;
  std::string body;
  // In the order of their times.
  std::vector<Input> inputs;
};

// Reads texts such as "click #save @10ms". One without a time comes 100 ms after the one before it.
// The error says what is wrong, and with which text.
std::expected<std::vector<Input>, std::string> parse_inputs(std::span<const std::string> texts);

}  // namespace phaseloop::browser
