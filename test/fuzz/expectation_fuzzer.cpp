#include <ranges>
#include <vector>

#include "app/analysis/expectation.hpp"
#include "test/fuzz/fuzzer.hpp"

// The input is the text of --expect and then the outputs to hold it against, with a zero byte between each.
void phaseloop::fuzz::try_input(std::string_view input) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(input, '\0')) parts.emplace_back(part);
  if (parts.size() < 2) return;
  const app::Expectation expectation = app::parse_expectation(parts.front());
  const auto outputs = std::span(parts).subspan(1);
  const app::Verdict verdict = app::judge(expectation, outputs);
  require(verdict.order < outputs.size());
  require((verdict.frequency == app::Frequency::always) == (verdict.fitting_orders == outputs.size()));
  if (verdict.frequency == app::Frequency::never) require(!app::describe_mismatch(expectation, verdict).empty());
}
