#pragma once

// What the table says of one host. A browser has the features of the newest Node.

#include <string_view>
#include <vector>

#include "bindings/releases/table.hpp"

namespace phaseloop::js {

struct FeatureName {
  std::string_view owner;
  std::string_view name;
};

// Both in the table's order.
std::vector<FeatureName> features_present(const HostProfile& host, Feature feature);
std::vector<FeatureName> features_lacked(const HostProfile& host, Feature feature);

// Both throw std::invalid_argument if the table has no such row.
const NodeBuild& build_of(const node::Profile& profile);
const BrowserBuild& browser_build_of(const HostProfile& host);

}  // namespace phaseloop::js
