#include <unistd.h>

#include <nlohmann/json.hpp>

#include "app/cli/embedded_files.hpp"
#include "app/cli/platform.hpp"
#include "app/cli/text.hpp"
#include "app/commands/verify/real_runtime.hpp"
#include "app/real/files.hpp"

namespace phaseloop::app {
namespace {

constexpr int warm_up_loads = 8;
constexpr std::chrono::seconds browser_start_allowance{20};

constexpr std::string_view firefox_preferences = R"(user_pref("browser.dom.window.dump.enabled", true);
user_pref("security.fileuri.strict_origin_policy", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
)";

std::vector<std::string> firefox_flags(const ScratchFolder& profile) {
  profile.add("user.js", firefox_preferences);
  return {"--headless", "--no-remote", "--profile", to_system_path(profile.path())};
}

std::vector<std::string> chromium_flags(const ScratchFolder& profile) {
  std::vector<std::string> flags{"--headless",
                                 "--disable-gpu",
                                 "--disable-quic",
                                 "--no-first-run",
                                 "--no-proxy-server",
                                 "--disable-background-networking",
                                 "--disable-component-update",
                                 "--disable-sync",
                                 "--host-resolver-rules=MAP * ~NOTFOUND",
                                 "--allow-file-access-from-files",
                                 "--enable-logging=stderr",
                                 "--user-data-dir=" + to_system_path(profile.path())};
  // Chromium refuses to start its sandbox as root.
  if (geteuid() == 0) flags.emplace_back("--no-sandbox");
  return flags;
}

std::string write_page(const ScratchFolder& folder, const RealScript& script) {
  folder.add("page.js", embedded_file("app/commands/verify/page.js"));
  const std::string url = file_url(script.path);
  return folder.add("page.html", "<!doctype html><meta charset=utf-8><script src=page.js data-url='" + url +
                                     "' data-type='" + (script.is_module ? "module" : "") +
                                     "' data-duration=" + std::to_string(script.duration.count()) + " data-warm-ups=" +
                                     std::to_string(warm_up_loads) + "></script><base href='" + url + "'><body>");
}

// Firefox reports on standard output and Chromium on standard error, both among their own chatter.
std::vector<Sighting> reported_runs(const ProcessResult& browser) {
  constexpr std::string_view mark = "\nphaseloop-run ";
  std::vector<Sighting> runs;
  for (std::string_view rest : {std::string_view(browser.out), std::string_view(browser.err)}) {
    while (rest.contains(mark)) {
      rest.remove_prefix(rest.find(mark) + mark.size());
      const auto printed = nlohmann::json::parse(rest.substr(0, rest.find('\n')), nullptr, false);
      if (printed.is_string()) runs.push_back({.out = printed.get<std::string>()});
    }
  }
  return runs;
}

}  // namespace

RealBrowser::RealBrowser(const std::string& program) : identity_{.program = program, .name = program} {
  const ProcessResult answer = run_process({.arguments = {program, "--version"}}, runtime_start_limit);
  require_clean_end(answer, identity_, runtime_start_limit);
  const bool is_firefox = answer.out.contains("Firefox");
  const std::size_t version = answer.out.find_first_of("0123456789");
  if (version == std::string::npos || !(is_firefox || answer.out.contains("Chrom"))) {
    throw RealRunError(program + " is neither Chromium nor Firefox");
  }
  identity_.host = is_firefox ? "firefox" : "chromium";
  identity_.name = answer.out.substr(0, answer.out.find_first_of(" \n", version));
}

std::vector<Sighting> RealBrowser::run(const RealScript& script, std::size_t count) const {
  const ScratchFolder profile;
  Invocation browser{.environment = {"TMPDIR=" + to_system_path(profile.path())}, .arguments = {identity_.program}};
  browser.arguments.append_range(identity_.host == "firefox" ? firefox_flags(profile) : chromium_flags(profile));
  browser.arguments.push_back(file_url(write_page(profile, script)));

  std::vector<Sighting> runs;
  const ProcessResult result =
      run_process(browser, script.limit + browser_start_allowance, [&](const ProcessResult& so_far) {
        const std::size_t before = runs.size();
        runs = reported_runs(so_far);
        if (runs.size() >= count) return Progress::done;
        return runs.size() > before ? Progress::some : Progress::none;
      });
  require_clean_end(result, identity_, script.limit);
  if (runs.size() < count) {
    throw RealRunError(identity_.name + " exited with code " + std::to_string(result.code) +
                       " before the script had run" + last_lines(result.err));
  }
  runs.resize(count);
  return runs;
}

}  // namespace phaseloop::app
