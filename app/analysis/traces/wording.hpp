// How reports name the parts of a trace. All of it is safe to print.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/trace/recording.hpp"

namespace phaseloop::app {

// "a.js:3"
std::string in_words(const trace::Place& place);
// "setTimeout(save) from a.js:3"
std::string in_words(std::string_view name, const std::optional<trace::Place>& queued_at);
// "2.5 ms"
std::string duration_in_words(trace::Milliseconds span);
// "the tick queue"
std::string queue_in_words(std::string_view queue);
// A line of output, in quotes.
std::string quoted_line(std::string_view line);

}  // namespace phaseloop::app
