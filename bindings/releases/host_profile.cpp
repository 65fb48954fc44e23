#include "bindings/releases/host_profile.hpp"

#include "bindings/releases/table.hpp"

namespace phaseloop::js {

HostProfile HostProfile::of_node(const node::Profile& profile) {
  HostProfile host{.name = std::string(profile.name), .node = profile};
  for (const SwitchRow& row : all_switches()) {
    if (!std::holds_alternative<Switch>(row.which)) continue;
    host.set(row.which, Releases{.from = row.from, .until = row.until}.contains(profile.release));
  }
  return host;
}

bool HostProfile::has(AnySwitch which) const {
  return std::visit([this](auto either) { return has(either); }, which);
}

void HostProfile::set(AnySwitch which, bool on) {
  if (const auto* own = std::get_if<Switch>(&which)) {
    switches[static_cast<std::size_t>(*own)] = on;
  } else if (node) {
    node->set(std::get<node::Switch>(which), on);
  }
}

}  // namespace phaseloop::js
