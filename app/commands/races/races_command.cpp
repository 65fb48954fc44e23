#include <algorithm>
#include <array>

#include "app/analysis/expectation_report.hpp"
#include "app/analysis/flaky/test_files.hpp"
#include "app/analysis/flaky/test_report.hpp"
#include "app/analysis/races_json.hpp"
#include "app/analysis/traces/documents.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/races/report.hpp"
#include "app/viewer/page.hpp"
#include "bindings/flaky/test_file.hpp"

namespace phaseloop::app {
namespace {

// What --check makes of a search, the worse the later.
enum class Finding : std::uint8_t { nothing, undecided, found };

int exit_code_of(Finding finding) {
  static constexpr std::array exit_codes{0, 3, 1};
  return exit_codes.at(static_cast<std::size_t>(finding));
}

// One file's search, ready to print.
struct SearchedFile {
  Exploration exploration;
  // Empty unless it is a test file.
  std::optional<std::vector<ReportedTest>> tests;
  std::optional<Verdict> verdict;
};

SearchedFile search_file(const js::Script& script, const HostChoice& host, const Options& options) {
  SearchedFile searched;
  const bool may_be_tests = host.profiles.front().node && js::looks_like_tests(script.source);
  auto tests = may_be_tests ? search_tests(make_request(options, script, host.profiles.front()), host.name, options)
                            : std::nullopt;
  if (tests) {
    searched.tests = diagnose_all(*tests, options);
    searched.exploration = std::move(tests->file);
  } else {
    searched.exploration = explore(options, script, host);
  }
  if (options.expect) searched.verdict = judge(parse_expectation(*options.expect), searched.exploration);
  return searched;
}

Finding finding_of(const SearchedFile& file) {
  const Exploration& found = file.exploration;
  if (file.verdict && file.verdict->frequency != Frequency::always) return Finding::found;
  if (file.tests) {
    if (std::ranges::any_of(*file.tests, [](const ReportedTest& test) { return test.verdict.fails(); }))
      return Finding::found;
    return found.complete() ? Finding::nothing : Finding::undecided;
  }
  const auto fails = [](const FoundOrder& order) { return order.outcome.exit_code.value_or(0) != 0; };
  if (found.orders.size() > 1 || std::ranges::any_of(found.orders, fails)) return Finding::found;
  return found.complete() && found.orders.front().outcome.exit_code ? Finding::nothing : Finding::undecided;
}

Json file_json(const SearchedFile& file) {
  Json json = races_json(file.exploration);
  if (file.verdict) json["expect"] = verdict_json(*file.verdict, file.exploration);
  if (file.tests) json["tests"] = tests_json(*file.tests);
  return json;
}

std::string file_report(const SearchedFile& file, const Options& options) {
  const Terminal terminal = Terminal::detect();
  if (file.verdict)
    return verdict_report(parse_expectation(*options.expect), *file.verdict, file.exploration, options, terminal);
  return file.tests ? tests_report(*file.tests, file.exploration, options, terminal)
                    : races_report(file.exploration, options, terminal);
}

}  // namespace

int races_command(const Options& options) {
  const HostChoice host = choose_single_host(options);
  const std::vector<js::Script> scripts = load_scripts(options);
  const bool several = scripts.size() > 1;
  if (several && options.html) throw UsageError("--html takes one FILE");

  Finding finding = Finding::nothing;
  std::vector<ReportedTest> tests;
  Json files = Json::array();
  for (const js::Script& script : scripts) {
    const SearchedFile file = search_file(script, host, options);
    finding = std::max(finding, finding_of(file));
    if (options.html) save_file(*options.html, viewer_page(races_view(file.exploration)), options);
    if (file.tests) tests.insert(tests.end(), file.tests->begin(), file.tests->end());
    if (options.json) {
      files.push_back(file_json(file));
      files.back()["file"] = script.name;
    } else {
      print(file_report(file, options) + (several ? "\n" : ""));
    }
    if (Interruption::happened()) break;
  }

  if (options.json) {
    const bool complete = files.size() == scripts.size() &&
                          std::ranges::all_of(files, [](const Json& file) { return file["complete"].get<bool>(); });
    print(dump_json(several ? Json{{"version", 1},
                                   {"host", host.name},
                                   {"complete", complete},
                                   {"files", files},
                                   {"tests", tests_json(tests)}}
                            : files.front()) +
          "\n");
  } else if (several && !tests.empty()) {
    print(Terminal::detect().bold(count_of(scripts.size(), "file") + ": " + tests_tally(tests) + ".") + "\n");
  }
  if (options.junit) save_file(*options.junit, junit_xml(tests), options);
  return options.check ? exit_code_of(finding) : 0;
}

}  // namespace phaseloop::app
