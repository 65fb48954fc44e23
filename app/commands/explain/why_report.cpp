#include "app/commands/explain/why_report.hpp"

#include <algorithm>
#include <climits>
#include <format>

#include "app/analysis/causes.hpp"
#include "app/analysis/exploration.hpp"
#include "app/analysis/stop_words.hpp"
#include "app/analysis/traces/deciding_rule.hpp"
#include "app/analysis/traces/wording.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/explain/why.hpp"

namespace phaseloop::app {
namespace {

// What the host's other orders do with the two lines.
struct FlipSearch {
  Exploration found;
  // The first order that prints them the other way round, and the first that leaves one out.
  const FoundOrder* flipped = nullptr;
  const FoundOrder* incomplete = nullptr;

  [[nodiscard]] std::string_view verdict() const {
    if (flipped != nullptr) return "race";
    return found.complete() ? "guaranteed" : "undecided";
  }
};

FlipSearch search_for_flip(const TracedRun& run, const js::RunRequest& request, const LinePair& lines,
                           const Options& options) {
  const HostChoice host =
      options.hosts.empty() ? HostChoice{.name = run.host, .profiles = {request.host}} : choose_single_host(options);
  // To this search there are only three outcomes, so it can end as soon as it has seen the lines flip.
  const auto order_of_pair = [&lines](const Outcome& outcome) { return order_in(outcome.out, lines); };
  const auto is_flipped = [&](const auto& order) { return order_of_pair(order.outcome) == PairOrder::flipped; };
  FlipSearch search{
      .found = explore(
          host, requests_for(options, request.script, host), options.bounds,
          {.progress = [&](const SearchResult& so_far) { return std::ranges::none_of(so_far.orders, is_flipped); },
           .identify =
               [&](const Outcome& outcome) { return std::to_string(std::to_underlying(order_of_pair(outcome))); }})};
  for (const FoundOrder& order : search.found.orders) {
    if (is_flipped(order)) search.flipped = &order;
    if (order_of_pair(order.outcome) == PairOrder::incomplete) search.incomplete = &order;
  }
  return search;
}

std::string way_to(const FoundOrder& order, const Exploration& found, std::string_view what, const Options& options,
                   const Terminal& terminal) {
  const js::RunRequest& request = found.request_of(order);
  const std::vector<std::string> causes = describe_causes(request, order.schedule, order.outcome);
  const std::string when = causes.empty() ? "in the typical order" : "when " + list_in_words(causes);
  return terminal.paragraph(std::format("On {}, {} {}.", label_of(request.host), what, when)) +
         std::format("{} {}\n", terminal.dim("Explain that:"),
                     replay_command(options, request.script, order.token, "explain"));
}

std::string certainty_in_words(const FlipSearch& search, const LinePair& lines, const Options& options,
                               const Terminal& terminal) {
  const Exploration& found = search.found;
  if (search.flipped != nullptr) {
    return terminal.yellow("That is a race.") + "\n" +
           way_to(*search.flipped, found, quoted_line(lines.second.text) + " comes first", options, terminal);
  }
  std::string text =
      found.complete()
          ? terminal.green("That is guaranteed.") + "\n" +
                terminal.paragraph(std::format("No order {} flips the two.", describe_bounds(found.bounds)))
          : terminal.yellow("Unknown.") + " No order that was found flips the two, but the search is incomplete.\n" +
                terminal.paragraph(found.certainty.in_words());
  if (const std::string proviso = found.certainty.proviso(); !proviso.empty()) text += terminal.paragraph(proviso);
  if (search.incomplete != nullptr)
    text += way_to(*search.incomplete, found, "one of them is not printed", options, terminal);
  return text;
}

Json line_json(const trace::Recording& recording, const PrintedLine& line) {
  return {{"text", line.text}, {"steps", ancestry(recording, line.step)}};
}

}  // namespace

WhyAnswer answer_why(const TracedRun& run, const js::RunRequest& request, const Options& options) {
  const auto lines = find_lines(run.recording, options.explain.why.at(0), options.explain.why.at(1));
  if (!lines) {
    std::string error = indented(uncaught_error(run.outcome));
    if (!error.empty()) error = "\nThe script fails:\n" + error.substr(0, error.size() - 1);
    throw UsageError("--why: " + lines.error() +
                     (run.recording.cut != trace::Cut::none ? ". " + run.notices.front() : "") + error);
  }
  const FlipSearch search = search_for_flip(run, request, *lines, options);
  const DecidingRule decided = deciding_rule(run, lines->first, lines->second, PlaceNames::with_file);
  const std::string heading =
      std::format("{}{} comes before {} on {}.", lines->swapped ? "It is the other way round: " : "",
                  quoted_line(lines->first.text), quoted_line(lines->second.text), label_of(run.profile));
  Json rules = Json::array();
  for (const Rule rule : decided.rules) rules.push_back(describe(rule).id);
  const Terminal terminal = Terminal::detect();
  const Terminal unbounded{.width = INT_MAX};
  return {.text = terminal.bold(terminal.paragraph(heading)) + terminal.paragraph(decided.text) +
                  chains_of_rules(run.recording, *lines, terminal) + "\n" +
                  certainty_in_words(search, *lines, options, terminal),
          .json = {{"first", line_json(run.recording, lines->first)},
                   {"second", line_json(run.recording, lines->second)},
                   {"line", lines->first_index + 1},
                   {"heading", heading},
                   {"reason", decided.text},
                   {"rules", rules},
                   {"verdict", search.verdict()},
                   {"certainty", certainty_in_words(search, *lines, options, unbounded)},
                   {"gaps", search.flipped != nullptr ? Json::array() : search.found.certainty.json()},
                   {"flippedBy", search.flipped != nullptr ? Json(search.flipped->token) : Json()}}};
}

}  // namespace phaseloop::app
