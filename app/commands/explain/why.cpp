#include "app/commands/explain/why.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "app/analysis/traces/wording.hpp"

namespace phaseloop::app {
namespace {

// Of a longer chain, such as the runs of an interval, only the ends are shown.
constexpr std::size_t links_at_each_end = 4;

std::expected<std::size_t, std::string> find_line(const std::vector<PrintedLine>& lines, std::string_view wanted) {
  auto found = std::ranges::find(lines, wanted, &PrintedLine::text);
  if (found != lines.end()) return found - lines.begin();

  const auto has_part = [&](const PrintedLine& line) { return line.text.contains(wanted); };
  found = std::ranges::find_if(lines, has_part);
  if (found == lines.end()) return std::unexpected(std::format("this run prints no line with {}", quoted_line(wanted)));
  const auto rival = std::ranges::find_if(
      found, lines.end(), [&](const PrintedLine& line) { return has_part(line) && line.text != found->text; });
  if (rival == lines.end()) return found - lines.begin();
  return std::unexpected(std::format("{} could mean {} or {}; give more of the line", quoted_line(wanted),
                                     quoted_line(found->text), quoted_line(rival->text)));
}

std::string step_in_words(const trace::Step& step) { return in_words(step.name, step.queued_at); }

// The two chains without the steps that they share.
struct Fork {
  trace::Index shared;
  std::vector<std::size_t> first;
  std::vector<std::size_t> second;
};

Fork fork_of(const trace::Recording& recording, const LinePair& lines) {
  const std::vector<std::size_t> first = ancestry(recording, lines.first.step);
  const std::vector<std::size_t> second = ancestry(recording, lines.second.step);
  const auto [first_rest, second_rest] = std::ranges::mismatch(first, second);
  return {.shared = first_rest == first.begin() ? std::nullopt : trace::Index(first_rest[-1]),
          .first = {first_rest, first.end()},
          .second = {second_rest, second.end()}};
}

std::string link_of_chain(const trace::Recording& recording, std::size_t index, const Terminal& terminal) {
  const trace::Step& step = recording.steps[index];
  const std::string turn = step.iteration == 0 ? "" : std::format("turn {}, ", step.iteration);
  std::string text = std::format("  step {} ({}{}): {}\n", index + 1, turn, name_of(step.phase), step_in_words(step));
  if (const auto lengthened = step.work ? recording.work[*step.work].lengthened : std::nullopt) {
    text += terminal.dim(terminal.paragraph(describe(lengthened->rule).sentence, 4));
  }
  return text + terminal.dim(terminal.paragraph(describe(step.rule).sentence, 4));
}

std::string chain_to(const trace::Recording& recording, const PrintedLine& line, std::span<const std::size_t> chain,
                     const Terminal& terminal) {
  std::string text = std::format("\n{}\n", terminal.bold("What leads to " + quoted_line(line.text)));
  for (std::size_t link = 0; link < chain.size(); ++link) {
    if (link < links_at_each_end || link + links_at_each_end >= chain.size()) {
      text += link_of_chain(recording, chain[link], terminal);
    } else if (link == links_at_each_end) {
      text += std::format("  ... {} more\n", chain.size() - (2 * links_at_each_end));
    }
  }
  return text;
}

}  // namespace

std::expected<LinePair, std::string> find_lines(const trace::Recording& recording, std::string_view a,
                                                std::string_view b) {
  const std::vector<PrintedLine> lines = printed_lines(recording);
  const auto index_a = find_line(lines, a);
  if (!index_a) return std::unexpected(index_a.error());
  const auto index_b = find_line(lines, b);
  if (!index_b) return std::unexpected(index_b.error());
  if (*index_a == *index_b) return std::unexpected("both name the line " + quoted_line(lines[*index_a].text));
  const auto [first, second] = std::minmax(*index_a, *index_b);
  return LinePair{.first = lines[first], .second = lines[second], .swapped = *index_b < *index_a, .first_index = first};
}

PairOrder order_in(std::string_view output, const LinePair& lines) {
  const std::vector<std::string_view> printed = split_lines(output);
  const auto first = std::ranges::find(printed, lines.first.text);
  const auto second = std::ranges::find(printed, lines.second.text);
  if (first == printed.end() || second == printed.end()) return PairOrder::incomplete;
  return first < second ? PairOrder::kept : PairOrder::flipped;
}

std::string chains_of_rules(const trace::Recording& recording, const LinePair& lines, const Terminal& terminal) {
  const Fork fork = fork_of(recording, lines);
  if (fork.second.empty()) return "";
  const std::vector<std::size_t> first = fork.first.empty() ? std::vector{*fork.shared} : fork.first;
  return chain_to(recording, lines.first, first, terminal) + chain_to(recording, lines.second, fork.second, terminal);
}

}  // namespace phaseloop::app
