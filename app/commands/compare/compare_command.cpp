#include <algorithm>

#include "app/analysis/expectation_report.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/compare/compare_json.hpp"
#include "app/commands/compare/report.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {
namespace {

constexpr int hosts_differ_exit_code = 1;
constexpr int inconclusive_exit_code = 3;

std::vector<std::string> host_names(const Options& options, const js::Script& script) {
  // Markup and the page's flags mean nothing to Node.
  const bool needs_page = script.is_markup() || !options.page_flag.empty();
  if (options.hosts.empty()) {
    if (needs_page) return {"chromium", "firefox"};
    return {"node10", "node", "browser"};
  }
  std::vector<std::string> names;
  const auto add = [&names](std::string_view name) {
    if (!std::ranges::contains(names, name)) names.emplace_back(name);
  };
  for (const std::string& name : options.hosts) {
    if (name != "all") {
      add(name);
      continue;
    }
    if (!needs_page) std::ranges::for_each(node::all_profiles(), add, &node::Profile::name);
    add("chromium");
    add("firefox");
  }
  return names;
}

std::vector<Exploration> explore_each(Options options, const js::Script& script) {
  std::vector<HostChoice> hosts;
  for (const std::string& name : host_names(options, script)) hosts.push_back(choose_host(name, options));
  options.bounds.timeout_seconds /= static_cast<double>(hosts.size());
  std::vector<Exploration> explorations;
  for (const HostChoice& host : hosts) {
    Exploration found = explore(options, script, host);
    const bool interrupted = found.stop == Stop::interrupted;
    if (!found.orders.empty()) explorations.push_back(std::move(found));
    if (interrupted) break;
  }
  return explorations;
}

int check_comparison(const Comparison& comparison, const Options& options) {
  const auto disappoints = [&options](const ComparedHost& host) {
    return options.expect && judge(parse_expectation(*options.expect), host.found).frequency != Frequency::always;
  };
  if (!comparison.same || std::ranges::any_of(comparison.hosts, disappoints)) return hosts_differ_exit_code;
  return comparison.complete() ? 0 : inconclusive_exit_code;
}

}  // namespace

int compare_command(const Options& options) {
  std::vector<Exploration> explorations = explore_each(options, load_script(options));
  if (explorations.empty()) return inconclusive_exit_code;
  const Comparison comparison = compare(std::move(explorations), std::ranges::contains(options.hosts, "all"));

  if (options.html) save_file(*options.html, viewer_page(compare_view(comparison)), options);
  if (options.json) {
    print(compare_document(comparison, options) + "\n");
  } else if (options.markdown) {
    print(compare_markdown(comparison, options));
  } else if (options.expect) {
    print(expectation_report(comparison, options, Terminal::detect()));
  } else {
    print(compare_report(comparison, options, Terminal::detect()));
  }
  return options.check ? check_comparison(comparison, options) : 0;
}

}  // namespace phaseloop::app
