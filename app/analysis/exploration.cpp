#include "app/analysis/exploration.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "app/analysis/landmarks.hpp"
#include "app/analysis/script_search.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/progress_line.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

Gap gap_of_random_numbers(const js::RunRequest& request, const SearchResult& result) {
  Gap gap{.kind = GapKind::random};
  if (std::ranges::any_of(result.orders, [](const Order& order) { return order.outcome.is_cut_off(); })) return gap;
  for (const auto& [point, place] : find_landmarks(request, *result.changed_by_seed).places) {
    if (point.kind == PointKind::random_draw && gap.at.empty()) gap.at = place.subject;
  }
  return gap;
}

}  // namespace

std::vector<js::RunRequest> requests_for(const Options& options, const js::Script& script, const HostChoice& host) {
  std::vector<js::RunRequest> requests;
  requests.reserve(host.profiles.size());
  for (const js::HostProfile& profile : host.profiles) requests.push_back(make_request(options, script, profile));
  return requests;
}

Exploration explore(const Options& options, const js::Script& script, const HostChoice& host) {
  return explore(host, requests_for(options, script, host), options.bounds);
}

Exploration begin_exploration(const HostChoice& host, std::vector<js::RunRequest> requests,
                              const SearchBounds& bounds) {
  Exploration found{.host = host.name, .requests = std::move(requests), .bounds = bounds};
  if (host.stands_in) {
    const std::string recorded(host.profiles.front().node->name);
    found.certainty.note({.kind = GapKind::stand_in,
                          .what = host.name + ", which was not recorded",
                          .advice = "Use --host " + recorded + ", or run `phaseloop verify` with that release."});
  }
  return found;
}

Exploration explore(const HostChoice& host, std::vector<js::RunRequest> requests, const SearchBounds& bounds,
                    SearchHooks hooks) {
  Exploration found = begin_exploration(host, std::move(requests), bounds);
  const Interruption interruption;
  ProgressLine line;
  hooks.interrupted = Interruption::happened;
  hooks.progress = [&line, go_on = std::move(hooks.progress)](const SearchResult& so_far) {
    line.update(so_far.runs, so_far.orders.size(), "order");
    return !go_on || go_on(so_far);
  };

  std::map<std::string, std::size_t> known;
  for (std::size_t profile = 0; profile < found.requests.size(); ++profile) {
    const js::RunRequest& request = found.requests[profile];
    SearchBounds share = bounds;
    share.timeout_seconds /= static_cast<double>(found.requests.size());
    share.stuck_seconds = request.limits.seconds + 2;
    SearchResult result = search_script(request, share, hooks);

    found.runs += result.runs;
    // What ended the search is named before what ended one of its runs.
    if (!std::ranges::contains(result.gaps, result.stop, &Gap::stop)) found.certainty.note(result.stop);
    found.certainty.note(result.gaps, request.script);
    found.certainty.note_seeds(result.seeds);
    if (result.changed_by_seed) found.certainty.note(gap_of_random_numbers(request, result));
    if (result.sampled) found.certainty.note_sampling();
    for (Order& order : result.orders) {
      const auto [entry, is_new] = known.try_emplace(
          hooks.identify ? hooks.identify(order.outcome) : order.outcome.identity(), found.orders.size());
      if (is_new) {
        std::string token = token_for(request, order.schedule, order.outcome);
        found.orders.push_back(
            {.outcome = std::move(order.outcome), .schedule = std::move(order.schedule), .token = std::move(token)});
      }
      found.orders[entry->second].profiles.push_back(profile);
    }
    // A script that hogs the thread does so on every profile, and each try takes seconds.
    const Stop typical = found.orders.empty() ? Stop::none : found.orders.front().outcome.stop;
    if (typical == Stop::synchronous_loop || typical == Stop::stuck || typical == Stop::memory) break;
  }
  return found;
}

std::string label_of(const Exploration& exploration) {
  return exploration.host == "browser" ? "Browser" : label_of(exploration.requests.front().host);
}

std::string describe_bounds(const SearchBounds& bounds) {
  if (bounds.delays == 0) return "with no delays";
  return "within " + std::to_string(bounds.jitter) + " ms of delay in up to " +
         count_of(static_cast<std::size_t>(bounds.delays), "place");
}

}  // namespace phaseloop::app
