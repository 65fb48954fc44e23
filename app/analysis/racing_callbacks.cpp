#include "app/analysis/racing_callbacks.hpp"

#include <algorithm>
#include <utility>

#include "app/cli/departure_words.hpp"

namespace phaseloop::app {
namespace {

// A test runner's own callbacks have no line.
std::vector<Landmarks::Callback> users_callbacks(std::vector<Landmarks::Callback> all) {
  std::erase_if(all, [](const Landmarks::Callback& callback) { return !callback.name.contains(" at "); });
  return all;
}

// "the second timer at a.js:3"
std::string with_ordinal(const Landmarks::Callback& callback) {
  return "the " + ordinal_in_words(callback.ordinal) + callback.name.substr(callback.name.find(' '));
}

}  // namespace

std::vector<std::string> racing_callbacks(const js::RunRequest& request, const Landmarks& failing,
                                          const Schedule& passing) {
  const auto bad = users_callbacks(failing.callbacks);
  const auto good = users_callbacks(find_landmarks(request, passing).callbacks);
  const auto [too_soon, overtaken] = std::ranges::mismatch(bad, good);
  if (too_soon == bad.end() || overtaken == good.end()) return {};
  if (too_soon->name == overtaken->name) return {with_ordinal(*too_soon), with_ordinal(*overtaken)};
  return {too_soon->name, overtaken->name};
}

}  // namespace phaseloop::app
