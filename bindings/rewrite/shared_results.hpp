#pragma once

// What one process of a search has compiled or parsed, for all the others: its workers, their forks, and itself.

#include <optional>
#include <string_view>

namespace phaseloop::js {

// Call it before forking. Until then nothing is shared, nor is anything once the memory for it is full.
void share_results_with_forks();
[[nodiscard]] bool shares_results();

// A result is found only for the very text that it was made from, so a script may change its files.
std::optional<std::string_view> find_shared_result(std::string_view key, std::string_view source);
void share_result(std::string_view key, std::string_view source, std::string_view result);

}  // namespace phaseloop::js
