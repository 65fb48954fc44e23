#include "app/analysis/expectation.hpp"

#include <algorithm>
#include <array>

#include "app/cli/text.hpp"
#include "core/loop/outcome.hpp"

namespace phaseloop::app {
namespace {

// With those that come of pasting: no-break and ideographic spaces, a full-width comma, a byte order mark.
constexpr auto word_separators =
    std::to_array<std::string_view>({" ", ",", "\n", "\r", "\t", "\u00A0", "\u3000", "\uFF0C", "\uFEFF"});

std::vector<std::string> words_of(std::string_view text, std::size_t most) {
  std::vector<std::string> words(1);
  while (!text.empty() && words.size() <= most) {
    const auto* separator = std::ranges::find_if(word_separators, [text](auto each) { return text.starts_with(each); });
    if (separator == word_separators.end()) {
      words.back() += text.front();
      text.remove_prefix(1);
      continue;
    }
    if (!words.back().empty()) words.emplace_back();
    text.remove_prefix(separator->size());
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// Any number fits a printed time.
bool word_fits(std::string_view wanted, std::string_view printed) {
  for (const char byte : printed) {
    std::size_t length = wanted.starts_with(byte) ? 1 : 0;
    if (byte == any_time) length = std::min(wanted.find_first_not_of("0123456789."), wanted.size());
    if (byte == any_time && length > 0 && wanted[length - 1] == '.') --length;
    if (length == 0) return false;
    wanted.remove_prefix(length);
  }
  return wanted.empty();
}

std::string quote_word(std::string_view word) { return word.empty() ? "the end" : "'" + escape_controls(word) + "'"; }

}  // namespace

Expectation parse_expectation(std::string_view text) {
  Expectation expectation{.words = words_of(text, text.size() + 1)};
  if (!expectation.words.empty() && (expectation.words.back() == "..." || expectation.words.back() == "\u2026")) {
    expectation.words.pop_back();
    expectation.open_ended = true;
  }
  return expectation;
}

std::string_view name_of(Frequency frequency) {
  static constexpr std::array names{"always", "sometimes", "never", "unknown"};
  return names.at(static_cast<std::size_t>(frequency));
}

Verdict judge(const Expectation& expectation, std::span<const std::string_view> outputs) {
  const std::vector<std::string>& wanted = expectation.words;
  Verdict verdict;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const std::vector<std::string> printed = words_of(outputs[index], wanted.size() + 1);
    const auto [next_wanted, next_printed] = std::ranges::mismatch(wanted, printed, word_fits);
    if (next_wanted == wanted.end() && (expectation.open_ended || next_printed == printed.end())) {
      if (verdict.fitting_orders++ == 0) verdict = {.order = index, .fitting_orders = 1, .matched = wanted.size()};
      continue;
    }
    const auto matched = static_cast<std::size_t>(next_wanted - wanted.begin());
    if (verdict.fitting_orders > 0 || matched < verdict.matched) continue;
    if (matched > verdict.matched) verdict = {.order = index, .matched = matched};
    if (next_wanted != wanted.end()) verdict.expected = *next_wanted;
    const std::string instead = next_printed == printed.end() ? "" : with_times_as_dots(*next_printed);
    if (!std::ranges::contains(verdict.possible, instead)) verdict.possible.push_back(instead);
  }
  if (verdict.fitting_orders > 0) {
    verdict.frequency = verdict.fitting_orders == outputs.size() ? Frequency::always : Frequency::sometimes;
  }
  return verdict;
}

std::string describe_mismatch(const Expectation& expectation, const Verdict& verdict) {
  constexpr std::size_t words_recalled = 4;
  constexpr std::size_t most_alternatives = 5;
  std::string before = verdict.matched > words_recalled ? "\u2026" : "";
  for (std::size_t index = verdict.matched - std::min(verdict.matched, words_recalled); index < verdict.matched;
       ++index) {
    before += (before.empty() ? "" : " ") + expectation.words[index];
  }
  std::string text = before.empty() ? "first comes " : "after " + quote_word(before) + " comes ";
  for (std::size_t index = 0; index < std::min(verdict.possible.size(), most_alternatives); ++index) {
    text += (index == 0 ? "" : " or ") + quote_word(verdict.possible[index]);
  }
  if (verdict.possible.size() > most_alternatives) text += " or another";
  return text + ", not " + quote_word(verdict.expected.value_or(""));
}

}  // namespace phaseloop::app
