#include "app/commands/compare/compare_json.hpp"

#include "app/analysis/expectation_report.hpp"
#include "app/analysis/races_json.hpp"
#include "app/analysis/traces/trace_json.hpp"
#include "app/commands/compare/report.hpp"

namespace phaseloop::app {
namespace {

Json difference_json(const Comparison& comparison, const Difference& difference) {
  Json rules = Json::array();
  Json release;
  for (const Reason& reason : difference.reasons) {
    if (!reason.rule.empty()) rules.push_back(reason.rule);
    if (reason.release && release.is_null()) release = *reason.release;
  }
  const auto host = [&](OrderIndex at) { return comparison.hosts[at.host].found.host; };
  const auto token = [&](OrderIndex at) { return comparison.order_at(at).token; };
  return {{"hosts", Json::array({host(difference.first), host(difference.second)})},
          {"verdict", name_of(difference.relation)},
          {"line", difference.line + 1},
          {"rule", rules.empty() ? Json() : rules.front()},
          {"rules", rules},
          {"release", release},
          {"text", reasons_in_words(difference)},
          {"schedules", Json::array({token(difference.first), token(difference.second)})}};
}

Json differences_json(const Comparison& comparison) {
  Json json = Json::array();
  for (const Difference& difference : comparison.differences) json.push_back(difference_json(comparison, difference));
  return json;
}

Json with_lack(Json races, const ComparedHost& host) {
  if (host.lacks) races["lacks"] = *host.lacks;
  return races;
}

}  // namespace

TextStream compare_document(const Comparison& comparison, const Options& options) {
  Json hosts = Json::object();
  for (const ComparedHost& host : comparison.hosts) {
    Json& races = hosts[host.found.host] = with_lack(races_json(host.found), host);
    if (options.expect)
      races["expect"] = verdict_json(judge(parse_expectation(*options.expect), host.found), host.found);
  }
  Json groups = Json::array();
  for (const auto& group : comparison.groups) {
    Json& names = groups.emplace_back();
    for (const std::size_t host : group) names.push_back(comparison.hosts[host].found.host);
  }
  return json_line({{"version", 1},
                    {"same", comparison.same},
                    {"complete", comparison.certainty.complete()},
                    {"gaps", comparison.certainty.json()},
                    {"groups", std::move(groups)},
                    {"differences", differences_json(comparison)},
                    {"hosts", std::move(hosts)}});
}

TextStream compare_view(const Comparison& comparison) {
  return json_object_stream([&comparison](JsonWriter& json) {
    write_view_members(json, "compare", comparison.hosts.front().found.requests.front().script.name);
    json.member("same", comparison.same);
    json.member("complete", comparison.certainty.complete());
    json.member("differences", differences_json(comparison));
    json.key("hosts").array(comparison.hosts, [&json](const ComparedHost& host) {
      json.object([&] {
        write_traced_races_members(json, host.found);
        json.members_of(with_lack(Json::object(), host));
      });
    });
  });
}

}  // namespace phaseloop::app
