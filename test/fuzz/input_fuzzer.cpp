#include <algorithm>
#include <ranges>

#include "phases/browser/page_options.hpp"
#include "test/fuzz/fuzzer.hpp"

// Each line is one --input. They are refused with a reason, or come back in the order of their times.
void phaseloop::fuzz::try_input(std::string_view input) {
  std::vector<std::string> texts;
  for (const auto line : std::views::split(input, '\n')) texts.emplace_back(line.begin(), line.end());
  const auto inputs = browser::parse_inputs(texts);
  if (!inputs) return require(!inputs.error().empty());
  require(inputs->size() == texts.size());
  require(std::ranges::is_sorted(*inputs, {}, &browser::Input::at));
  require(inputs->empty() || inputs->front().at >= 0);
}
