#include "app/commands/hunt/failures.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <set>
#include <span>

#include "app/cli/text.hpp"

namespace phaseloop::app::hunt {
namespace {

using Lines = std::span<const std::string_view>;
constexpr std::size_t longest_message = 12;
constexpr std::string_view digits = "0123456789";

std::string_view trimmed(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::optional<std::string_view> after(std::string_view prefix, std::string_view line) {
  line = trimmed(line);
  return line.starts_with(prefix) ? std::optional(trimmed(line.substr(prefix.size()))) : std::nullopt;
}

// What follows a number and `separator`, as in "12) name".
std::optional<std::string_view> after_number(std::string_view separator, std::string_view line) {
  line = trimmed(line);
  const std::size_t end = line.find_first_not_of(digits);
  if (end == 0 || end == std::string_view::npos || !line.substr(end).starts_with(separator)) return std::nullopt;
  return line.substr(end + separator.size());
}

std::string without_digits(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](char character) { return digits.contains(character) || character == '.'; });
  return rest;
}

// A stack frame, an excerpt of the source, or the start of the next part of the report.
bool ends_message(std::string_view line) {
  constexpr std::array starts{"at ", "❯ ", "⎯", "● ", "✖ ", "─", "› ", "test at ", "Node.js v"};
  return std::ranges::any_of(starts, [&](const char* start) { return after(start, line).has_value(); }) ||
         after_number(" |", after(">", line).value_or(line)) || after_number(") ", line);
}

std::string message_in(Lines lines) {
  std::string message;
  std::size_t count = 0;
  std::size_t margin = std::string_view::npos;
  for (const std::string_view line : lines) {
    if (ends_message(line) || count == longest_message) break;
    if (trimmed(line).empty()) continue;
    margin = std::min(margin, line.find_first_not_of(' '));
    message.append(count++ == 0 ? "" : "\n").append(line.substr(margin, line.find_last_not_of(" \r") + 1 - margin));
  }
  return message;
}

// Each of these is given the output from one line on, and says whether a failure's report starts there.

std::optional<Failure> vitest_failure(Lines lines) {
  const auto name = after("FAIL ", lines.front());
  if (!name || !name->contains(" > ")) return std::nullopt;
  // Tests with the same error are listed together.
  while (!lines.empty() && after("FAIL ", lines.front())) lines = lines.subspan(1);
  return Failure{.test = std::string(*name), .message = message_in(lines)};
}

std::optional<Failure> jest_failure(Lines lines) {
  const auto name = after("● ", lines.front());
  if (!name || name == "Console" || name->ends_with(':')) return std::nullopt;
  return Failure{.test = std::string(*name), .message = message_in(lines.subspan(1))};
}

// "1) suite", then each inner title on a line, the last with a colon.
std::optional<Failure> mocha_failure(Lines lines) {
  const auto first = after_number(") ", lines.front());
  if (!first) return std::nullopt;
  std::string name(*first);
  std::size_t next = 1;
  for (; !name.ends_with(':') && next < lines.size() && !trimmed(lines[next]).empty(); ++next) {
    name.append(" ").append(trimmed(lines[next]));
  }
  if (name.ends_with(':')) name.pop_back();
  return Failure{.test = name, .message = message_in(lines.subspan(next))};
}

// The title and the message share a line. The title alone heads the details further down.
std::optional<Failure> ava_failure(Lines lines) {
  if (const auto pending = after("◌ ", lines.front())) {
    return Failure{.test = std::string(*pending), .message = "The test did not finish."};
  }
  const auto both = after("✘ [fail]: ", lines.front());
  if (!both) return std::nullopt;
  const auto details = std::ranges::find_if(lines, [&](std::string_view line) {
    return !trimmed(line).empty() && (std::string(*both) + " ").starts_with(std::string(trimmed(line)) + " ");
  });
  if (details == lines.end()) return Failure{.test = std::string(*both)};
  const auto text = std::find_if(details + 1, lines.end(), [](std::string_view line) {
    const bool is_position = !trimmed(line).contains(' ') && line.contains(':') && digits.contains(line.back());
    return !trimmed(line).empty() && !is_position && !after_number(":", line);
  });
  return Failure{.test = std::string(trimmed(*details)), .message = message_in({text, lines.end()})};
}

std::optional<Failure> node_failure(Lines lines) {
  auto name = after("✖ ", lines.front());
  if (!name) return std::nullopt;
  if (name->ends_with("ms)")) name = name->substr(0, name->rfind(" ("));
  return Failure{.test = std::string(*name), .message = message_in(lines.subspan(1))};
}

std::optional<Failure> tap_failure(Lines lines) {
  const auto numbered = after("not ok ", lines.front());
  if (!numbered || numbered->contains("# TODO")) return std::nullopt;
  const std::string_view name = after_number(" ", *numbered).value_or(*numbered);
  Failure failure{.test = std::string(after("- ", name).value_or(name))};
  if (lines.size() < 2 || trimmed(lines[1]) != "---") return failure;
  for (std::size_t index = 2; index < lines.size() && trimmed(lines[index]) != "..."; ++index) {
    if (lines[index].contains("subtestsFailed")) return std::nullopt;
    const auto error = after("error:", lines[index]);
    if (!error) continue;
    const std::size_t margin = lines[index].find_first_not_of(' ');
    const Lines rest = lines.subspan(index + 1);
    const auto end =
        std::ranges::find_if(rest, [&](std::string_view line) { return line.find_first_not_of(' ') <= margin; });
    failure.message = error->starts_with('|') ? message_in({rest.begin(), end}) : std::string(*error);
    break;
  }
  return failure;
}

struct Format {
  std::optional<Failure> (*failure_at)(Lines);
  // Whether a line opens the part of the output that lists the failures. Without it, all is searched.
  bool (*opens_list)(std::string_view) = nullptr;
};

constexpr auto formats = std::to_array<Format>({
    {.failure_at = mocha_failure,
     .opens_list = [](std::string_view line) { return after_number(" ", line) == "failing"; }},
    {.failure_at = node_failure,
     .opens_list = [](std::string_view line) { return trimmed(line) == "✖ failing tests:"; }},
    {.failure_at = vitest_failure},
    {.failure_at = ava_failure},
    {.failure_at = jest_failure},
    {.failure_at = tap_failure},
});

}  // namespace

std::string Failure::identity() const {
  return test.empty() ? "\n" + without_digits(message.substr(0, message.find('\n'))) : test;
}

std::vector<Failure> failing_tests(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(output);
  std::vector<Failure> failures;
  for (const Format& format : formats) {
    bool in_list = format.opens_list == nullptr;
    for (Lines rest = lines; !rest.empty(); rest = rest.subspan(1)) {
      const auto failure = in_list ? format.failure_at(rest) : std::nullopt;
      if (failure && !std::ranges::contains(failures, failure->test, &Failure::test)) failures.push_back(*failure);
      in_list = in_list || format.opens_list(rest.front());
    }
    if (!failures.empty()) break;
  }
  return failures;
}

std::string unusual_lines(std::string_view output, std::string_view passing_output) {
  std::set<std::string> usual;
  for (const std::string_view line : split_lines(passing_output)) usual.insert(without_digits(line));
  std::vector<std::string_view> lines = split_lines(output);
  std::erase_if(lines,
                [&](std::string_view line) { return trimmed(line).empty() || usual.contains(without_digits(line)); });
  // "TypeError: …" or "AssertionError [ERR_ASSERTION]: …", and not the source line that Node shows above it.
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    const std::string_view word = trimmed(line).substr(0, trimmed(line).find_first_of(" :"));
    return word.ends_with("Error") &&
           std::ranges::all_of(word, [](unsigned char letter) { return std::isalpha(letter); });
  });
  return message_in({error == lines.end() ? lines.begin() : error, lines.end()});
}

std::string without_colours(std::string_view output) {
  std::string text;
  for (std::size_t escape = 0; (escape = output.find("\x1b[")) != std::string_view::npos;) {
    text += output.substr(0, escape);
    output.remove_prefix(std::min(output.find_first_not_of("0123456789;?", escape + 2), output.size() - 1) + 1);
  }
  return text.append(output);
}

}  // namespace phaseloop::app::hunt
