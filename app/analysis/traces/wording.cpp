#include "app/analysis/traces/wording.hpp"

#include <cmath>
#include <format>

#include "app/cli/text.hpp"

namespace phaseloop::app {

std::string in_words(const trace::Place& place) {
  return std::format("{}:{}", escape_controls(place.file), place.line);
}

std::string in_words(std::string_view name, const std::optional<trace::Place>& queued_at) {
  // In a sentence, these would pass for ordinary words.
  const bool is_word = name == "then" || name == "catch" || name == "finally";
  return (is_word ? std::format("the {} callback", name) : escape_controls(name)) +
         (queued_at ? " from " + in_words(*queued_at) : "");
}

std::string duration_in_words(trace::Milliseconds span) {
  return std::format("{:.12g} ms", std::round(span * 10) / 10);
}

std::string queue_in_words(std::string_view queue) {
  constexpr std::string_view task_prefix = "task:";
  if (queue == "ticks") return "the tick queue";
  if (queue == "microtasks") return "the microtask queue";
  if (queue == "pool") return "the thread pool";
  if (queue.starts_with(task_prefix)) return std::format("the {} task queue", queue.substr(task_prefix.size()));
  return std::format("the {} queue", queue);
}

std::string quoted_line(std::string_view line) { return std::format("\"{}\"", escape_controls(line)); }

}  // namespace phaseloop::app
