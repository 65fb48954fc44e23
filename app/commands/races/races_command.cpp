#include <algorithm>

#include "app/analysis/flaky/test_files.hpp"
#include "app/analysis/piped_input.hpp"
#include "app/analysis/views/views.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/output_file.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/races/searched_file.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {

int races_command(const Options& options) {
  const HostChoice host = choose_single_host(options);
  const std::vector<js::Script> scripts = load_scripts(options);
  const bool several = scripts.size() > 1;
  if (several && options.html) throw UsageError("--html takes one FILE");

  Finding finding = Finding::nothing;
  std::vector<ReportedTest> tests;
  std::vector<JunitCase> cases;
  std::size_t broken_files = 0;
  Json files = Json::array();
  for (const js::Script& script : scripts) {
    if (Interruption::happened()) {
      finding = std::max(finding, Finding::undecided);
      cases.push_back({.file = script.name,
                       .name = script.name,
                       .result = JunitCase::Result::skipped,
                       .message = "undecided: The search was interrupted before it came to this file."});
      continue;
    }
    const SearchedFile file = search_file(with_piped_input(script, options.limits), host, options);
    const std::vector<JunitCase> own_cases = junit_cases(file, options);
    cases.insert(cases.end(), own_cases.begin(), own_cases.end());
    if (std::ranges::contains(own_cases, JunitCase::Result::error, &JunitCase::result)) ++broken_files;
    finding = std::max(finding, finding_of(file));
    if (options.html) {
      const std::vector<ReportedTest> own_tests = file.tests.value_or(std::vector<ReportedTest>());
      save_file(*options.html, viewer_page(races_view(file.exploration, own_tests, view_settings(options, script))),
                options);
    }
    if (file.tests) tests.insert(tests.end(), file.tests->begin(), file.tests->end());
    if (options.json) {
      files.push_back(file_json(file));
      files.back()["file"] = script.name;
    } else {
      print(file_report(file, options, Terminal::detect()) + (several ? "\n" : ""));
    }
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
    const std::string broken =
        broken_files == 0 ? "" : "; " + count_of(broken_files, "file") + " did not run to the end";
    print(Terminal::detect().bold(count_of(scripts.size(), "file") + ": " + tests_tally(tests) + broken + ".") + "\n");
  }
  if (options.junit) save_file(*options.junit, junit_xml(cases), options);
  return options.check ? exit_code_of(finding) : 0;
}

}  // namespace phaseloop::app
