#include "app/analysis/confined/worker.hpp"

#include <algorithm>
#include <array>

#include "app/analysis/confined/request.hpp"
#include "app/analysis/traces/documents.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/text.hpp"

namespace phaseloop::app {
namespace {

void reply_with_trace(const Options& options) {
  const PlayRequest request = read_play_request(options);
  print(trace_document(trace_run(request.runs_on(request.hosts.front()).front())));
}

void reply_with_races(const Options& options) {
  const PlayRequest request = read_play_request(options);
  const HostChoice& host = request.hosts.front();
  print(races_view(explore(host, request.runs_on(host), options.bounds)));
}

struct Route {
  std::string_view name;
  void (*reply)(const Options&);
};

constexpr auto routes = std::to_array<Route>({{"trace", reply_with_trace}, {"races", reply_with_races}});

}  // namespace

std::vector<std::string_view> worker_routes() {
  std::vector<std::string_view> names;
  std::ranges::transform(routes, std::back_inserter(names), &Route::name);
  return names;
}

int serve_as_confined_worker(const Options& options) {
  const auto route = std::ranges::find(routes, options.play.worker, &Route::name);
  if (route == routes.end()) throw UsageError("there is no route named " + escape_controls(options.play.worker));
  route->reply(options);
  return 0;
}

}  // namespace phaseloop::app
