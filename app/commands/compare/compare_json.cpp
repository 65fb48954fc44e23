#include "app/commands/compare/compare_json.hpp"

#include "app/analysis/comparison/account.hpp"
#include "app/analysis/expectation_report.hpp"
#include "app/analysis/races_json.hpp"
#include "app/cli/json_writer.hpp"

namespace phaseloop::app {
namespace {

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

}  // namespace phaseloop::app
