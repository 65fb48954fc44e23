#include "app/analysis/confined/worker.hpp"

#include <algorithm>
#include <array>

#include "app/analysis/confined/request.hpp"
#include "app/analysis/traces/documents.hpp"
#include "app/analysis/traces/trace_json.hpp"
#include "app/analysis/views/views.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/text.hpp"
#include "app/viewer/page.hpp"
#include "bindings/flaky/test_file.hpp"

namespace phaseloop::app {
namespace {

// A reply is parsed while the user types, so it holds less than a saved page.
ViewSettings live_settings(const PlayRequest& request) {
  ViewSettings settings = view_settings(request.options, request.to_replay);
  settings.bounds.steps = 10'000;
  settings.bounds.bytes = std::size_t{16} << 20U;
  settings.most_traced = 24;
  return settings;
}

js::RunRequest typical_request(const PlayRequest& request) {
  const HostChoice host = choose_host(request.options.hosts.front(), request.options);
  return make_request(request.options, request.script, host.profiles.front());
}

using TakeView = std::function<void(const TextStream& view)>;

void search_one_host(const PlayRequest& request, const ViewSettings& settings, const TakeView& take) {
  const Options& options = request.options;
  const HostChoice host = choose_host(options.hosts.front(), options);
  const bool may_be_tests = host.profiles.front().node && js::looks_like_tests(request.script.source);
  if (const auto tests = may_be_tests ? search_tests(typical_request(request), host, options) : std::nullopt) {
    take(races_view(tests->file, diagnose_all(*tests, options), settings));
  } else {
    take(races_view(explore(options, request.script, host), {}, settings));
  }
}

void search_hosts(const PlayRequest& request, const ViewSettings& settings, const TakeView& take) {
  if (request.options.hosts.size() == 1) {
    search_one_host(request, settings, take);
    return;
  }
  std::vector<Exploration> found = explore_each(request.options.hosts, request.options, request.script);
  if (found.empty()) throw UsageError("the search was interrupted");
  take(compare_view(compare(std::move(found), false), settings));
}

void print_view(const TextStream& view) { print(view); }

void reply_with_trace(const Options& options) {
  const PlayRequest request = read_play_request(options);
  print(trace_document(trace_run(typical_request(request), {}, live_settings(request).bounds)));
}

void reply_with_races(const Options& options) {
  const PlayRequest request = read_play_request(options);
  search_hosts(request, live_settings(request), print_view);
}

void reply_with_lesson(const Options& options) {
  const PlayRequest request = read_play_request(options);
  ViewSettings settings = view_settings(request.options, request.to_replay);
  settings.with_reasons = true;
  search_one_host(request, settings, print_view);
}

void reply_with_order(const Options& options) {
  PlayRequest request = read_play_request(options);
  if (!request.options.schedule) throw UsageError("the request names no schedule");
  const ViewSettings settings = live_settings(request);
  const TracedRun typical = trace_run(typical_request(request), {}, settings.bounds);
  Replay replay = make_replay(request.options, request.script);
  TracedRun run = trace_run(replay.request, replay.schedule(), settings.bounds);
  if (replay.allow_for_added_lines(run.outcome)) run = trace_run(replay.request, replay.schedule(), settings.bounds);
  replay.check_fit(run.outcome);
  const FoundOrder order{.outcome = run.outcome, .schedule = replay.schedule(), .token = *request.options.schedule};
  print(json_object_stream([&](JsonWriter& json) {
    write_order_members(json, replay.request, order, run, &typical, settings);
    json.key("trace").object([&] { write_trace_members(json, run); });
  }));
}

void reply_with_report(const Options& options) {
  const PlayRequest request = read_play_request(options);
  search_hosts(request, view_settings(request.options, request.to_replay),
               [](const TextStream& view) { print(dump_json({{"html", viewer_page(view)}})); });
}

void reply_with_file(const Options& options) {
  if (options.files.empty()) throw UsageError("this playground has no file");
  print(dump_json({{"source", load_script_file(options.files.front(), options).source}}));
}

struct Route {
  std::string_view name;
  void (*reply)(const Options&);
};

constexpr auto routes = std::to_array<Route>({
    {"trace", reply_with_trace},
    {"races", reply_with_races},
    {"lesson", reply_with_lesson},
    {"order", reply_with_order},
    {"report", reply_with_report},
    {"file", reply_with_file},
});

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
