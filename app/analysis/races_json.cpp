#include "app/analysis/races_json.hpp"

namespace phaseloop::app {
namespace {

template <typename Held>
Json json_or_null(const std::optional<Held>& value) {
  return value ? Json(*value) : Json();
}

Json order_json(const FoundOrder& order, const Exploration& exploration) {
  const Outcome& outcome = order.outcome;
  Json json{{"stdout", outcome.out},
            {"stderr", outcome.err},
            {"exitCode", json_or_null(outcome.exit_code)},
            {"schedule", order.token}};
  if (!outcome.exit_code) json["stoppedBy"] = name_of(outcome.stop);
  if (exploration.requests.size() > 1) {
    for (const std::size_t profile : order.profiles) json["hosts"].push_back(exploration.requests[profile].host.name);
  }
  return json;
}

}  // namespace

Json races_json(const Exploration& exploration) {
  const Stop stop = exploration.certainty.stop();
  Json orders = Json::array();
  for (const FoundOrder& order : exploration.orders) orders.push_back(order_json(order, exploration));
  Json json{{"version", 1},
            {"host", exploration.host},
            {"complete", exploration.complete()},
            {"stoppedBy", stop == Stop::none ? Json() : Json(name_of(stop))},
            {"gaps", exploration.certainty.json()},
            {"jitter", exploration.bounds.jitter},
            {"delays", exploration.bounds.delays},
            {"runs", exploration.runs},
            {"orders", std::move(orders)}};
  if (exploration.certainty.seeds() > 0) json["seeds"] = exploration.certainty.seeds();
  if (const auto& tried = exploration.long_delays) {
    json["stretch"] = {{"longest", tried->longest},
                       {"runs", tried->runs},
                       {"complete", tried->all_tried},
                       {"changesOutputAt", json_or_null(tried->changes_output)}};
    if (tried->found_failure) {
      json["orders"].back()["delay"] = total_delay(exploration.orders.back().schedule);
      json["orders"].back()["racing"] = tried->racing;
    }
  }
  return json;
}

Json verdict_json(const Verdict& verdict, const Exploration& exploration) {
  Json json{{"verdict", name_of(verdict.frequency)}};
  if (verdict.fitting_orders > 0) {
    json["schedule"] = exploration.orders[verdict.order].token;
  } else {
    json["matched"] = verdict.matched;
    json["expected"] = json_or_null(verdict.expected);
    json["possible"] = verdict.possible;
  }
  return json;
}

}  // namespace phaseloop::app
