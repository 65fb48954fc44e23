#include "app/cli/hosts.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <limits>

#include "app/cli/requests.hpp"
#include "app/cli/text.hpp"
#include "phases/browser/profile.hpp"

namespace phaseloop::app {
namespace {

std::vector<js::HostProfile> browsers_named(std::string_view name, const Options& options) {
  std::vector<js::HostProfile> profiles;
  for (const browser::Profile& profile : browser::all_profiles()) {
    const bool implied = profile.any_order ? options.standard : name == "browser";
    if (implied || profile.name == name) profiles.push_back({.name = std::string(profile.name)});
  }
  return profiles;
}

std::vector<js::HostProfile> profiles_named(std::string_view name, const Options& options) {
  if (name == "node") return {js::HostProfile::of_node(node::default_profile())};
  if (name == "browser" || browser::find_profile(name) != nullptr) return browsers_named(name, options);

  int release = 0;
  const char* end = name.data() + name.size();
  if (!name.starts_with("node") || std::from_chars(name.data() + 4, end, release).ptr != end) {
    throw UsageError("there is no host named '" + escape_controls(name) +
                     "'. The hosts are node, a release from node10 to node26, chromium, firefox and browser.");
  }
  const node::Profile* profile = node::profile_for_release(release);
  if (profile == nullptr) throw UsageError(std::string(name) + " is older than node10, the oldest host");
  return {js::HostProfile::of_release(release, *profile)};
}

}  // namespace

HostChoice choose_host(std::string_view name, const Options& options) {
  HostChoice choice{.name = std::string(name), .profiles = profiles_named(name, options)};
  const js::HostProfile& first = choice.profiles.front();
  choice.stands_in = first.node && first.release != first.node->release;
  if (choice.stands_in) {
    std::fprintf(stderr, "phaseloop: %s stands in for %s, which was not recorded, with the rules known to differ\n",
                 std::string(first.node->name).c_str(), choice.name.c_str());
  }
  return choice;
}

bool once_stood_in_for(const js::HostProfile& host, const js::HostProfile& asked) {
  struct Span {
    int release;
    int first;
    int last;
  };
  static constexpr auto former_stand_ins =
      std::to_array<Span>({{18, 12, 19}, {20, 21, 21}, {24, 22, 25}, {26, 27, std::numeric_limits<int>::max()}});
  return std::ranges::any_of(former_stand_ins, [&](const Span& span) {
    return span.release == host.release && span.first <= asked.release && asked.release <= span.last;
  });
}

std::string label_of(const js::HostProfile& profile) {
  if (profile.node) return "Node " + std::to_string(profile.release);
  if (profile.name == "standard") return "the HTML Standard";
  return static_cast<char>(std::toupper(profile.name.front())) + profile.name.substr(1);
}

HostChoice choose_single_host(const Options& options) {
  if (options.hosts.size() > 1) throw UsageError("this command takes one host; compare takes several");
  const std::string needs_page = names_a_page(options) ? "an HTML file" : options.page_flag;
  if (options.hosts.empty()) return choose_host(needs_page.empty() ? "node" : "browser", options);
  HostChoice choice = choose_host(options.hosts.front(), options);
  if (!needs_page.empty() && choice.profiles.front().node) {
    throw UsageError(needs_page + " needs a browser: use --host browser, chromium or firefox");
  }
  return choice;
}

}  // namespace phaseloop::app
