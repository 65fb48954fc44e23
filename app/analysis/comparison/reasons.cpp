#include "app/analysis/comparison/reasons.hpp"

#include <algorithm>
#include <cctype>
#include <format>
#include <set>

#include "app/analysis/causes.hpp"
#include "app/analysis/comparison/likeness.hpp"
#include "app/analysis/comparison/switch_experiments.hpp"
#include "app/analysis/comparison/trace_reasons.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/analysis/traces/ancestry.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

// Each takes a few dozen runs to explain.
constexpr std::size_t most_differing_parts = 6;

std::string version_text(js::Version version) {
  if (version.minor < 0) return std::format("Node {} after its first version", version.release);
  if (version.minor == 0) return std::format("Node {}", version.release);
  return std::format("Node {}.{}", version.release, version.minor);
}

std::string in_mid_sentence(std::string_view sentence) {
  std::string text(sentence);
  const bool starts_with_acronym = std::isupper(static_cast<unsigned char>(text.at(1))) != 0;
  if (!starts_with_acronym) text.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(text.front())));
  return text;
}

Reason switch_reason(const js::SwitchRow& row, int one_release, int other_release) {
  const auto [older, newer] = std::minmax(one_release, other_release);
  const bool is_missed = row.missed_by == older || row.missed_by == newer;
  const bool came_in = row.from.release > older || row.until.release > newer;
  const js::Version change = came_in ? row.from : row.until;
  const std::string but = is_missed ? std::format(", but never in {}", row.missed_by) : "";
  return {.rule = std::string(row.name),
          .text = std::format("Changed in {}{}. {} then, {}", version_text(change), but, came_in ? "Since" : "Before",
                              in_mid_sentence(row.sentence)),
          .release = change.release};
}

// One of the two hosts that are being compared, at its order of the difference.
struct Contender {
  const Exploration& found;
  const FoundOrder& order;

  [[nodiscard]] const js::RunRequest& request() const { return found.request_of(order); }
  [[nodiscard]] std::string label() const { return label_of(request().host); }
};

// Against a browser, an old Node is tried with the switches of today's, whose engine the browsers share.
std::vector<Reason> reasons_from_switches(const Contender& own, const Contender& rival, const Closeness& closeness) {
  const js::HostProfile& host = own.request().host;
  if (!host.node) return {};
  const js::HostProfile& other = rival.request().host;
  const js::HostProfile target = other.node ? other : js::HostProfile::of_node(node::default_profile());
  std::vector<Reason> reasons;
  for (const js::SwitchRow* row : deciding_switches(own.request(), own.order, target, closeness)) {
    reasons.push_back(switch_reason(*row, host.release, target.release));
  }
  return reasons;
}

std::vector<Reason> switches_behind_order(const Contender& own, const Contender& rival) {
  if (has_order(rival.found, own.order.outcome)) return {};
  return reasons_from_switches(own, rival,
                               [&](const Outcome& outcome) { return closest_to(outcome, rival.found).closeness; });
}

std::vector<Reason> switches_behind_span(LineSpan span, const Contender& own, const Contender& rival) {
  return reasons_from_switches(own, rival, [&](const Outcome& outcome) -> std::size_t {
    return agree_in(span, outcome, rival.order.outcome) ? 1 : 0;
  });
}

// Switches can depend on each other, so one direction may need fewer of them than the other.
std::vector<Reason> fewest_switches(const Contender& first, const Contender& second, const auto& switches_behind) {
  std::vector<Reason> reasons = switches_behind(first, second);
  if (reasons.size() == 1) return reasons;
  std::vector<Reason> backwards = switches_behind(second, first);
  return reasons.empty() || (!backwards.empty() && backwards.size() < reasons.size()) ? backwards : reasons;
}

bool can_print_span(LineSpan span, const Contender& own, const Contender& rival) {
  return std::ranges::any_of(
      own.found.orders, [&](const FoundOrder& order) { return agree_in(span, order.outcome, rival.order.outcome); });
}

// Where the code is that prints a line.
std::optional<trace::Place> printer_of(const TracedRun& run, const std::vector<PrintedLine>& lines, std::size_t line) {
  return line < lines.size() ? run.recording.steps[lines[line].step].queued_at : std::nullopt;
}

// An order that is not the typical one of its profile needs a delay or an unusual choice.
void add_race(std::vector<Reason>& reasons, const Contender& own, const Contender& rival) {
  if (own.order.schedule.empty() || has_order(rival.found, own.order.outcome)) return;
  const std::string causes = list_in_words(describe_causes(own.request(), own.order.schedule, own.order.outcome));
  reasons.push_back({.text = std::format("It is a race on {}, where that order comes when {}.", own.label(), causes)});
}

}  // namespace

std::vector<Reason> find_reasons(const Comparison& comparison, const Difference& difference) {
  const ComparedHost& first_host = comparison.hosts[difference.first.host];
  const ComparedHost& second_host = comparison.hosts[difference.second.host];
  if (difference.relation == Relation::lacks) {
    return {{.text = escape_controls((second_host.lacks ? second_host : first_host).hint)}};
  }

  const Contender first{.found = first_host.found, .order = comparison.order_at(difference.first)};
  const Contender second{.found = second_host.found, .order = comparison.order_at(difference.second)};
  std::vector<Reason> reasons;
  for (const Contender& each : {first, second}) {
    if (each.order.outcome.exit_code) continue;
    reasons.push_back({.text = each.label() + " is cut off. " + describe_stop(each.order.outcome, each.request())});
  }
  // Each experiment would run until the limit again.
  if (!reasons.empty()) return reasons;

  reasons = fewest_switches(first, second, switches_behind_order);
  if (reasons.empty()) {
    reasons = reasons_from_traces(trace_run(first.request(), first.order.schedule),
                                  trace_run(second.request(), second.order.schedule), difference.line);
  }
  add_race(reasons, first, second);
  add_race(reasons, second, first);
  return reasons;
}

std::vector<DifferingPart> find_parts(const Comparison& comparison, const Difference& difference) {
  const Contender first{.found = comparison.hosts[difference.first.host].found,
                        .order = comparison.order_at(difference.first)};
  const Contender second{.found = comparison.hosts[difference.second.host].found,
                         .order = comparison.order_at(difference.second)};
  std::vector<DifferingPart> whole = {{.line = difference.line, .reasons = difference.reasons}};
  if (difference.relation == Relation::lacks || !first.order.outcome.exit_code || !second.order.outcome.exit_code) {
    return whole;
  }
  std::vector<LineSpan> spans = differing_spans(first.order.outcome, second.order.outcome);
  std::erase_if(spans, [&difference](const LineSpan& span) { return span.to <= difference.line; });
  if (spans.size() < 2) return whole;

  const TracedRun first_run = trace_run(first.request(), first.order.schedule);
  const TracedRun second_run = trace_run(second.request(), second.order.schedule);
  const std::vector<PrintedLine> first_lines = printed_lines(first_run.recording);
  const std::vector<PrintedLine> second_lines = printed_lines(second_run.recording);
  std::set<std::pair<std::optional<trace::Place>, std::optional<trace::Place>>> printers;
  std::erase_if(spans, [&](const LineSpan& span) {
    return !printers
                .emplace(printer_of(first_run, first_lines, span.from), printer_of(second_run, second_lines, span.from))
                .second;
  });
  if (spans.size() < 2) return whole;
  spans.resize(std::min(spans.size(), most_differing_parts));

  std::vector<DifferingPart> parts;
  for (const LineSpan span : spans) {
    std::vector<Reason> reasons;
    if (!parts.empty() && can_print_span(span, first, second) && can_print_span(span, second, first)) {
      reasons.push_back({.text = "It is a race: each host can also print these lines as the other does."});
    } else {
      reasons = fewest_switches(first, second, [span](const Contender& own, const Contender& rival) {
        return switches_behind_span(span, own, rival);
      });
    }
    if (reasons.empty()) reasons = reasons_from_traces(first_run, second_run, span.from);
    parts.push_back({.line = span.from, .reasons = std::move(reasons)});
  }
  parts.front().line = difference.line;
  add_race(parts.front().reasons, first, second);
  add_race(parts.front().reasons, second, first);
  return parts;
}

}  // namespace phaseloop::app
