#include "app/analysis/exploration.hpp"

#include <map>
#include <utility>

#include "app/cli/interruption.hpp"
#include "app/cli/progress_line.hpp"
#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "bindings/run.hpp"

namespace phaseloop::app {

Exploration explore(const Options& options, const js::Script& script, const HostChoice& host) {
  std::vector<js::RunRequest> requests;
  requests.reserve(host.profiles.size());
  for (const js::HostProfile& profile : host.profiles) requests.push_back(make_request(options, script, profile));
  return explore(host.name, std::move(requests), options.bounds);
}

Exploration explore(std::string host, std::vector<js::RunRequest> requests, const SearchBounds& bounds,
                    SearchHooks hooks) {
  Exploration found{.host = std::move(host), .requests = std::move(requests), .bounds = bounds};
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
    SearchResult result = search(
        [&request](const Schedule& schedule, Path& path, Millis jitter) {
          return js::run_script(request, schedule, {.path = &path, .jitter = jitter});
        },
        share, hooks);

    found.runs += result.runs;
    found.sampled = found.sampled || result.sampled;
    if (found.stop == Stop::none) found.stop = result.stop;
    for (Order& order : result.orders) {
      for (const Gap& gap : order.outcome.gaps) add_gap(found.gaps, gap);
      const auto [entry, is_new] = known.try_emplace(
          hooks.identify ? hooks.identify(order.outcome) : order.outcome.identity(), found.orders.size());
      if (is_new) {
        std::string token = token_for(request.host, order.schedule, order.outcome);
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

std::string describe_incompleteness(const Exploration& exploration) {
  if (exploration.complete()) return {};
  const Stop why = exploration.stop;
  const std::string sampled = exploration.sampled ? " The later runs were a seeded sample (--seed)." : "";
  const std::string smaller = ", or lower --delays or --jitter." + sampled;
  if (why == Stop::max_runs) return "There are more schedules than --max-runs allows; raise it" + smaller;
  if (why == Stop::timeout) return "Time ran out; raise --timeout" + smaller;
  if (why == Stop::interrupted) return "It was interrupted.";
  if (why == Stop::enough) return "It ended once it had its answer.";
  if (why == Stop::run_length)
    return "A run has too many race points for all of them to be tried; the first ones were.";
  return "A run was cut off by a limit (" + std::string(name_of(why)) + "), so what could follow it is unknown.";
}

}  // namespace phaseloop::app
