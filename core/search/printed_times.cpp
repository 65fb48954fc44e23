#include "core/search/printed_times.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <tuple>

#include "core/loop/hash.hpp"

namespace phaseloop {
namespace {

constexpr std::string_view digits = "0123456789";

// The form of a line, which number in it, and which of the lines of that form.
using NumberPlace = std::tuple<std::uint64_t, std::size_t, std::size_t>;
using Numbers = std::map<NumberPlace, std::string_view>;

// Returns the hash of the rest of the line.
std::uint64_t take_numbers(std::string_view line, std::vector<std::string_view>& numbers) {
  std::uint64_t form = 0;
  while (true) {
    const std::size_t start = std::min(line.find_first_of(digits), line.size());
    form = fold_hash(form, std::hash<std::string_view>{}(line.substr(0, start)));
    line.remove_prefix(start);
    if (line.empty()) return form;
    std::size_t end = std::min(line.find_first_not_of(digits), line.size());
    if (end + 1 < line.size() && line[end] == '.' && digits.contains(line[end + 1]))
      end = std::min(line.find_first_not_of(digits, end + 1), line.size());
    numbers.push_back(line.substr(0, end));
    line.remove_prefix(end);
  }
}

Numbers numbers_in(std::string_view output) {
  Numbers all;
  std::map<std::uint64_t, std::size_t> lines_of_form;
  for (const auto line : std::views::split(output, '\n')) {
    std::vector<std::string_view> numbers;
    const std::uint64_t form = take_numbers(std::string_view(line), numbers);
    const std::size_t occurrence = lines_of_form[form]++;
    for (std::size_t index = 0; index < numbers.size(); ++index) all[{form, index, occurrence}] = numbers[index];
  }
  return all;
}

bool follows_delay(const NumberPlace& place, std::span<const Numbers> delayed) {
  std::vector<double> values;
  for (const Numbers& numbers : delayed) {
    const auto found = numbers.find(place);
    if (found == numbers.end()) return false;
    values.push_back(std::strtod(std::string(found->second).c_str(), nullptr));
  }
  const auto fits = [&values](double per_millisecond) {
    for (std::size_t index = 1; index < values.size(); ++index) {
      const auto added = PrintedTimes::trial_delays.at(index) - PrintedTimes::trial_delays.front();
      if (std::abs((std::abs(values[index] - values.front()) / per_millisecond) - static_cast<double>(added)) > 1.01)
        return false;
    }
    return true;
  };
  return std::ranges::any_of(std::array{1e-3, 1.0, 1e3, 1e6}, fits);
}

}  // namespace

std::uint64_t PrintedTimes::shape_of(std::string_view output) {
  std::vector<std::string_view> numbers;
  return take_numbers(output, numbers);
}

void PrintedTimes::learn(std::string_view output, std::span<const std::string> delayed) {
  const Numbers usual = numbers_in(output);
  std::set<NumberPlace> times;
  for (; delayed.size() >= trial_delays.size(); delayed = delayed.subspan(trial_delays.size())) {
    std::vector<Numbers> numbers;
    for (const std::string& each : delayed.first(trial_delays.size())) numbers.push_back(numbers_in(each));
    for (const NumberPlace& place : usual | std::views::keys) {
      if (follows_delay(place, numbers)) times.insert(place);
    }
  }
  for (const auto& [form, index, occurrence] : times) slots_[{form, index}].lines_with_a_time.insert(occurrence);
  for (const auto& [place, text] : usual) {
    const auto slot = slots_.find({std::get<0>(place), std::get<1>(place)});
    if (slot != slots_.end() && !times.contains(place)) slot->second.other_values.emplace(text);
  }
}

std::vector<TextRange> PrintedTimes::find_in(std::string_view output) const {
  std::vector<TextRange> found;
  if (slots_.empty()) return found;
  for (const auto& [place, text] : numbers_in(output)) {
    const auto& [form, index, occurrence] = place;
    const auto slot = slots_.find({form, index});
    if (slot == slots_.end()) continue;
    const auto& [lines_with_a_time, other_values] = slot->second;
    if (other_values.empty() || (lines_with_a_time.contains(occurrence) && !other_values.contains(text)))
      found.push_back({.start = static_cast<std::size_t>(text.data() - output.data()), .size = text.size()});
  }
  std::ranges::sort(found, {}, &TextRange::start);
  return found;
}

}  // namespace phaseloop
