#pragma once

#include <chrono>
#include <expected>
#include <functional>
#include <string>
#include <vector>

namespace phaseloop::app {

// Another process of this same program.
struct Child {
  std::vector<std::string> arguments;
  std::string directory;
  std::string input;
  std::chrono::seconds time_limit;
  // Asked every few milliseconds. Once it is true, the child is killed.
  std::function<bool()> abandoned;
};

// Waits for the child, and gives its standard output, or else a sentence on why it failed. Safe on any thread.
std::expected<std::string, std::string> output_of(const Child& child);

}  // namespace phaseloop::app
