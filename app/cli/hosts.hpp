#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/cli/options.hpp"

namespace phaseloop::app {

// What one --host stands for. `browser` has several profiles, the typical one first.
struct HostChoice {
  // As given.
  std::string name;
  std::vector<js::HostProfile> profiles;
  // The release that was asked for was never recorded, and borrows the profile of a neighbour.
  bool stands_in = false;
};

// Announces a stand-in on standard error. Throws UsageError for an unknown name.
HostChoice choose_host(std::string_view name, const Options& options);

// Whether tokens that were made with `--host asked` used to name `host`.
bool once_stood_in_for(const js::HostProfile& host, const js::HostProfile& asked);

// "Node 24", "Chromium"
std::string label_of(const js::HostProfile& profile);

// The one host of a command that takes only one.
HostChoice choose_single_host(const Options& options);

}  // namespace phaseloop::app
