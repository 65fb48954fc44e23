#include "bindings/releases/host_profile.hpp"

#include "bindings/releases/table.hpp"

namespace phaseloop::js {

HostProfile HostProfile::of_node(const node::Profile& profile) {
  HostProfile host = of_release(profile.release, profile);
  host.node = profile;
  return host;
}

HostProfile HostProfile::of_release(int release, const node::Profile& profile) {
  HostProfile host{.name = "node" + std::to_string(release), .node = profile, .release = release};
  for (const SwitchRow& row : all_switches()) host.set(row.which, row.is_on_in(release));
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
