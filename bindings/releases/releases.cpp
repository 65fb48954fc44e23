#include "bindings/releases/releases.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <string>

namespace phaseloop::js {
namespace {

std::vector<FeatureName> select_features(const HostProfile& host, Feature feature, bool present) {
  const int release = host.node ? host.node->release : node::all_profiles().back().release;
  std::vector<FeatureName> selected;
  for (const FeatureRow& row : all_features()) {
    if (row.feature != feature || row.releases.contains(release) != present) continue;
    for (const auto name : std::views::split(row.names, ' ')) {
      selected.push_back({.owner = row.owner, .name = std::string_view(name)});
    }
  }
  return selected;
}

template <typename Build, typename Key>
const Build& find_build(std::span<const Build> builds, Key Build::* column, Key key, std::string_view host) {
  const auto found = std::ranges::find(builds, key, column);
  if (found == builds.end()) throw std::invalid_argument("the table of releases has no " + std::string(host));
  return *found;
}

}  // namespace

std::vector<FeatureName> features_present(const HostProfile& host, Feature feature) {
  return select_features(host, feature, true);
}

std::vector<FeatureName> features_lacked(const HostProfile& host, Feature feature) {
  return select_features(host, feature, false);
}

const NodeBuild& build_of(const node::Profile& profile) {
  return find_build(all_node_builds(), &NodeBuild::release, profile.release, profile.name);
}

const BrowserBuild& browser_build_of(const HostProfile& host) {
  return find_build(all_browser_builds(), &BrowserBuild::name, std::string_view(host.name), host.name);
}

}  // namespace phaseloop::js
