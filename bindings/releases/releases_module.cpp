// native:releases
#include <cstdint>
#include <string>

#include "bindings/engine/host.hpp"
#include "bindings/engine/native.hpp"
#include "bindings/releases/releases.hpp"

namespace phaseloop::js {
namespace {

const HostProfile& profile_of(const Call& call) { return call.host().request().host; }

const node::Profile& node_profile_of(const Call& call) {
  const auto& profile = profile_of(call).node;
  return profile ? *profile : node::default_profile();
}

Value names_owned_by(const Call& call, const std::vector<FeatureName>& features, std::string_view owner) {
  Value names = Value::array(call.ctx);
  std::uint32_t index = 0;
  for (const FeatureName& feature : features) {
    if (feature.owner == owner) names.set_at(index++, call.realm().string(feature.name));
  }
  return names;
}

Value absent_globals(Call& call) {
  return names_owned_by(call, features_lacked(profile_of(call), Feature::global), "");
}

Value absent_builtins(Call& call) {
  Value paths = Value::array(call.ctx);
  std::uint32_t index = 0;
  for (const auto& [owner, name] : features_lacked(profile_of(call), Feature::language)) {
    paths.set_at(index++, call.realm().string(std::string(owner).append(owner.empty() ? "" : ".").append(name)));
  }
  return paths;
}

Value builtin_modules(Call& call) {
  return names_owned_by(call, features_present(profile_of(call), Feature::module), "");
}

Value current_builtin_modules(Call& call) {
  return names_owned_by(call, features_present(HostProfile::of_node(node::default_profile()), Feature::module), "");
}

Value node_versions(Call& call) {
  const node::Profile& profile = node_profile_of(call);
  const NodeBuild& build = build_of(profile);
  Value versions = Value::object(call.ctx);
  versions.set("node", call.realm().string(profile.version.substr(1)));
  versions.set("v8", call.realm().string(build.v8));
  versions.set("uv", call.realm().string(build.uv));
  versions.set("modules", call.realm().string(build.modules));
  return versions;
}

Value jobs_of_import(Call& call) {
  const ImportCosts& costs = build_of(node_profile_of(call)).import_costs;
  Value jobs = Value::object(call.ctx);
  jobs.set("loading", Value::number(costs.loading));
  jobs.set("perLevel", Value::number(costs.per_level));
  jobs.set("perDataLevel", Value::number(costs.per_data_level));
  jobs.set("dataRoot", Value::number(costs.data_root));
  jobs.set("settling", Value::number(costs.settling));
  jobs.set("settlingAfterAwait", Value::number(costs.settling_after_await));
  jobs.set("again", Value::number(costs.again));
  jobs.set("failing", Value::number(costs.failing));
  jobs.set("reportingEntry", Value::number(costs.reporting_entry));
  return jobs;
}

void fill_releases_module(Realm& realm, const Value& exports) {
  const HostProfile& host = realm.host().request().host;
  exports.set("isBrowser", Value::boolean(!host.node));
  if (!host.node) {
    const BrowserBuild& browser = browser_build_of(host);
    exports.set("userAgent", realm.string(browser.user_agent));
    exports.set("uncaughtPrefix", realm.string(browser.uncaught_prefix));
  }
  define<absent_globals>(exports, "absentGlobals");
  define<absent_builtins>(exports, "absentBuiltins");
  define<builtin_modules>(exports, "builtinModules");
  define<current_builtin_modules>(exports, "currentBuiltinModules");
  define<node_versions>(exports, "nodeVersions");
  define<jobs_of_import>(exports, "jobsOfImport");
}

const NativeModule releases_module("native:releases", fill_releases_module);

}  // namespace
}  // namespace phaseloop::js
