// Prints the rules table and the table of Node's switches as Markdown. The first of them is docs/rules.md.
#include <algorithm>
#include <array>
#include <format>

#include "app/cli/output_file.hpp"
#include "app/commands/commands.hpp"
#include "bindings/releases/table.hpp"
#include "core/trace/rules.hpp"
#include "phases/node/profile.hpp"

namespace phaseloop::app {
namespace {

constexpr std::string_view rules_introduction = R"(# Rules

Every step of a trace names the rule that made it run when it did: `explain` shows the title, and its JSON the id.
A *job* is a promise job or a `queueMicrotask` callback, and a *drain* runs the ticks and jobs that are waiting.
`phaseloop rules` prints these tables, and then every difference between Node's releases.
)";

constexpr std::string_view switches_introduction = R"(
## Where Node's releases differ

A Node host is a row of these switches, and `compare` names the ones that decide a difference.

| Switch | Hosts | What holds on them |
|---|---|---|
)";

bool is_browser_rule(const RuleText& rule) {
  constexpr std::array topics{"task.", "timer.", "frame.", "idle."};
  return std::ranges::any_of(topics, [&rule](const char* topic) { return rule.id.starts_with(topic); });
}

std::string rules_table(std::string_view heading, bool of_browsers) {
  std::string text = std::format("\n## {}\n\n| Id | Title | Rule |\n|---|---|---|\n", heading);
  for (const RuleText& rule : all_rules()) {
    if (is_browser_rule(rule) == of_browsers)
      text += std::format("| `{}` | {} | {} |\n", rule.id, rule.title, rule.sentence);
  }
  return text;
}

std::string switch_row(const js::SwitchRow& row) {
  std::string releases;
  for (const node::Profile& profile : node::all_profiles()) {
    if (js::HostProfile::of_node(profile).has(row.which))
      releases += std::format("{}{}", releases.empty() ? "" : ", ", profile.release);
  }
  return std::format("| `{}` | {} | {} |\n", row.name, releases, row.sentence);
}

}  // namespace

int rules_command(const Options& /*options*/) {
  print(rules_introduction);
  print(rules_table("Node", false));
  print(rules_table("Browsers", true));
  print(switches_introduction);
  for (const js::SwitchRow& row : js::all_switches()) print(switch_row(row));
  return 0;
}

}  // namespace phaseloop::app
