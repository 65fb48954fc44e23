#include <algorithm>

#include "app/analysis/expectation_report.hpp"
#include "app/analysis/piped_input.hpp"
#include "app/analysis/views/views.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/compare/compare_json.hpp"
#include "app/commands/compare/report.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {
namespace {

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

Finding finding_of(const Comparison& comparison, const Options& options) {
  Finding finding = comparison.same ? comparison.certainty.without_failure() : Finding::found;
  for (const ComparedHost& host : comparison.hosts) {
    if (options.expect) finding = std::max(finding, finding_of(judge(parse_expectation(*options.expect), host.found)));
  }
  return finding;
}

}  // namespace

int compare_command(const Options& options) {
  const js::Script script = with_piped_input(load_script(options), options.limits);
  const std::vector<std::string> names = host_names(options, script);
  std::vector<Exploration> explorations = explore_each(names, options, script);
  if (explorations.empty()) return exit_code_of(Finding::undecided);
  Comparison comparison = compare(std::move(explorations), std::ranges::contains(options.hosts, "all"));
  if (comparison.hosts.size() < names.size()) comparison.certainty.note(Stop::interrupted);

  if (options.html)
    save_file(*options.html, viewer_page(compare_view(comparison, view_settings(options, script))), options);
  if (options.json) {
    print(compare_document(comparison, options));
  } else if (options.markdown) {
    print(compare_markdown(comparison, options));
  } else if (options.expect) {
    print(expectation_report(comparison, options, Terminal::detect()));
  } else {
    print(compare_report(comparison, options, Terminal::detect()));
  }
  return options.check ? exit_code_of(finding_of(comparison, options)) : 0;
}

}  // namespace phaseloop::app
