#include "app/hosts.hpp"

#include <charconv>
#include <cstdio>

#include "app/text.hpp"

namespace phaseloop::app {
namespace {

js::HostProfile node_host(const node::Profile& profile) { return {.name = std::string(profile.name), .node = profile}; }

std::vector<js::HostProfile> profiles_named(std::string_view name, const Options& /*options*/) {
  if (name == "node") return {node_host(node::default_profile())};
  if (name == "browser") return {{.name = "chromium"}, {.name = "firefox"}};
  if (name == "chromium" || name == "firefox" || name == "standard") return {{.name = std::string(name)}};

  int release = 0;
  const char* end = name.data() + name.size();
  if (!name.starts_with("node") || std::from_chars(name.data() + 4, end, release).ptr != end) {
    throw UsageError("there is no host named '" + escape_controls(name) +
                     "'. The hosts are node, node10, node11, node18, node20, node24, node26, chromium, firefox and "
                     "browser.");
  }
  const node::Profile* profile = node::profile_for_release(release);
  if (profile == nullptr) throw UsageError(std::string(name) + " is older than node10, the oldest host");
  if (profile->release != release) {
    std::fprintf(stderr, "phaseloop: %s stands in for node%d, which was not recorded\n",
                 std::string(profile->name).c_str(), release);
  }
  return {node_host(*profile)};
}

}  // namespace

HostChoice choose_host(std::string_view name, const Options& options) {
  return {.name = std::string(name), .profiles = profiles_named(name, options)};
}

HostChoice choose_single_host(const Options& options) {
  if (options.hosts.size() > 1) throw UsageError("this command takes one host; compare takes several");
  return choose_host(options.hosts.empty() ? "node" : options.hosts.front(), options);
}

}  // namespace phaseloop::app
