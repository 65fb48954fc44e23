#include "app/analysis/views/views.hpp"

#include <optional>
#include <utility>

#include "app/analysis/comparison/account.hpp"
#include "app/analysis/traces/trace_json.hpp"
#include "app/analysis/views/failures.hpp"

namespace phaseloop::app {
namespace {

FoundOrder order_of_run(const TracedRun& run, Schedule schedule) {
  return {.outcome = run.outcome, .schedule = std::move(schedule), .token = run.schedule, .profiles = {0}};
}

Json columns_json(const Comparison& comparison) {
  Json columns = Json::array();
  for (const ComparedOrder& shown : orders_to_show(comparison)) {
    Json runs = Json::array();
    for (const OrderIndex at : shown.runs) runs.push_back({{"host", at.host}, {"order", at.order}});
    columns.push_back({{"label", shown.hosts}, {"frequency", shown.frequency}, {"runs", std::move(runs)}});
  }
  return columns;
}

void write_explain_members(JsonWriter& json, const TracedRun& run, const Replay& replay, const Options& options) {
  const js::RunRequest& request = replay.request;
  const ViewSettings settings = view_settings(options, request.script);
  // What a search would have found, had it tried only the typical schedule and this one.
  Exploration pair{.host = run.host, .requests = {request}, .bounds = options.bounds};
  std::optional<TracedRun> typical;
  if (!replay.schedule().empty()) {
    typical = trace_run(request, {}, settings.bounds);
    pair.orders.push_back(order_of_run(*typical, {}));
    json.key("typical").object([&] {
      write_order_members(json, request, pair.orders.front(), *typical, nullptr, settings);
      json.key("trace").object([&] { write_trace_members(json, *typical); });
    });
  }
  pair.orders.push_back(order_of_run(run, replay.schedule()));
  json.key("order").object(
      [&] { write_order_members(json, request, pair.orders.back(), run, typical ? &*typical : nullptr, settings); });
  json.key("trace").object([&] { write_trace_members(json, run); });

  std::vector<TestVerdict> verdicts = judge_tests(pair, {}, NameFilter(std::nullopt));
  const TestSearch search{.file = std::move(pair), .tests = std::move(verdicts)};
  json.member("failures", failures_json(search.file, diagnose_all(search, options)));
}

}  // namespace

TextStream explain_view(const TracedRun& run, const Replay& replay, Json why, const Options& options) {
  return json_object_stream([&run, &replay, why = std::move(why), &options](JsonWriter& json) {
    write_view_members(json, "explain", run.recording.sources.front().file);
    json.member("detail", Json{{"emptyPhases", options.explain.all_phases}, {"internals", options.explain.all_steps}});
    if (!why.is_null()) json.member("why", why);
    write_explain_members(json, run, replay, options);
  });
}

TextStream races_view(const Exploration& exploration, std::span<const ReportedTest> tests, ViewSettings settings) {
  return json_object_stream([&exploration, tests, settings = std::move(settings)](JsonWriter& json) {
    write_view_members(json, "races", exploration.requests.front().script.name);
    json.key("races").object([&] {
      write_traced_races_members(json, exploration, settings);
      json.member("failures", failures_json(exploration, tests));
      if (!tests.empty()) json.member("tally", tests_tally(tests));
    });
  });
}

TextStream compare_view(const Comparison& comparison, ViewSettings settings) {
  return json_object_stream([&comparison, settings = std::move(settings)](JsonWriter& json) {
    write_view_members(json, "compare", comparison.script().name);
    json.member("same", comparison.same);
    json.member("complete", comparison.certainty.complete());
    json.member("headline", headline_of(comparison));
    json.member("columns", columns_json(comparison));
    json.member("differences", differences_json(comparison));
    json.key("hosts").array(comparison.hosts, [&](const ComparedHost& host) {
      json.object([&] {
        write_traced_races_members(json, host.found, settings);
        if (host.lacks) json.member("lacks", *host.lacks);
      });
    });
  });
}

}  // namespace phaseloop::app
