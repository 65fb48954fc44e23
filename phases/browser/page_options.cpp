#include "phases/browser/page_options.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <system_error>
#include <utility>

namespace phaseloop::browser {
namespace {

constexpr Nanos pause_between_inputs = 100 * millisecond;
constexpr double latest_input_ms = 24 * 3'600'000.0;

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::optional<Nanos> parse_input_time(std::string_view text) {
  const std::string whole(text);
  char* end = nullptr;
  double amount = std::strtod(whole.c_str(), &end);
  const std::string_view unit = trimmed(end);
  if (unit == "s") amount *= 1000;
  const bool in_range = amount >= 0 && amount <= latest_input_ms;
  if (end == whole.c_str() || !in_range || !(unit.empty() || unit == "ms" || unit == "s")) return std::nullopt;
  return static_cast<Nanos>(amount * millisecond);
}

bool is_window_size(std::string_view text) {
  const auto is_number = [](std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const std::size_t cross = text.find('x');
  return cross != std::string_view::npos && is_number(text.substr(0, cross)) && is_number(text.substr(cross + 1));
}

// Empty if nothing is wrong.
std::string_view fault_in(const Input& input) {
  const bool bare = input.argument.empty();
  if (input.action == "click") return bare ? "click needs a selector, as in 'click #save'" : "";
  if (input.action == "key") return bare ? "key needs a name, as in 'key a' or 'key Enter'" : "";
  if (input.action == "resize")
    return is_window_size(input.argument) ? "" : "resize needs a size, as in 'resize 800x600'";
  if (input.action == "hide" || input.action == "show") return bare ? "" : "hide and show take only a time";
  return input.action == "scroll" ? "" : "the actions are click, key, scroll, resize, hide and show";
}

std::expected<Input, std::string_view> parse_input(std::string_view text, Nanos default_time) {
  text = trimmed(text);
  std::optional<Nanos> at = default_time;
  // A final @ is the key of that name.
  if (const std::size_t sign = text.rfind(" @"); sign != std::string_view::npos && text != "key @") {
    at = parse_input_time(text.substr(sign + 2));
    text = text.substr(0, sign);
  }
  if (!at) return std::unexpected("a time looks like @10ms or @1.5s, and is at most a day");
  const std::size_t space = std::min(text.find(' '), text.size());
  Input input{
      .action = std::string(text.substr(0, space)), .argument = std::string(trimmed(text.substr(space))), .at = *at};
  if (input.action == "resize" && input.argument.empty()) input.argument = "800x600";
  if (const std::string_view fault = fault_in(input); !fault.empty()) return std::unexpected(fault);
  return input;
}

}  // namespace

std::expected<std::vector<Input>, std::string> parse_inputs(std::span<const std::string> texts) {
  std::vector<Input> inputs;
  for (const std::string& text : texts) {
    auto input = parse_input(text, (inputs.empty() ? 0 : inputs.back().at) + pause_between_inputs);
    if (!input) return std::unexpected("'" + text + "': " + std::string(input.error()));
    inputs.push_back(*std::move(input));
  }
  std::ranges::stable_sort(inputs, {}, &Input::at);
  return inputs;
}

}  // namespace phaseloop::browser
