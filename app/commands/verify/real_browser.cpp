// The work is done by the script in driver/.
#include <uv.h>

#include <array>
#include <utility>

#include "app/cli/embedded_files.hpp"
#include "app/cli/json.hpp"
#include "app/cli/platform.hpp"
#include "app/cli/text.hpp"
#include "app/commands/verify/real_runtime.hpp"
#include "app/real/files.hpp"

namespace phaseloop::app {
namespace {

// The native program itself, or the Node that WebAssembly runs in.
std::string script_runner() {
  std::array<char, 4096> path{};
  std::size_t size = path.size();
  if (const int error = uv_exepath(path.data(), &size)) throw RealRunError(uv_strerror(error));
  return {path.data(), size};
}

// See driver/job.ts.
Json driver_job(const RealScript& script, std::size_t count) {
  Json inputs = Json::array();
  for (const browser::Input& input : script.page.inputs) {
    inputs.push_back({{"action", input.action}, {"argument", input.argument}, {"at", input.at / millisecond}});
  }
  const char* const script_kind = script.is_module ? "module" : "script";
  return {{"path", to_system_path(script.path)},
          {"kind", script.is_page ? "page" : script_kind},
          {"body", script.page.body},
          {"inputs", inputs},
          {"translation", Json::parse(script.translation)},
          {"duration", script.duration.count()},
          {"limit", script.limit.count()},
          {"runs", count},
          {"masksObjects", true}};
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

void RealBrowser::require_possible(const browser::PageOptions& page) {
  const auto refuse = [](const std::string& what) { throw RealRunError("a real browser cannot be given " + what); };
  if (page.hidden) refuse("--hidden");
  if (page.paints) refuse("--paints");
  if (page.refresh_rate != browser::PageOptions().refresh_rate) refuse("--refresh-rate");
  for (const browser::Input& input : page.inputs) {
    if (input.action != "click" && input.action != "key" && input.action != "resize") {
      refuse("--input " + input.action + "; it takes click, key and resize");
    }
  }
}

std::vector<Sighting> RealBrowser::run(const RealScript& script, std::size_t count) const {
  if (count == 0) return {};
  const ScratchFolder folder;
  const Json order{{"browser", identity_.host},
                   {"program", identity_.program},
                   {"profile", to_system_path(folder.path())},
                   {"job", driver_job(script, count)}};
  const Invocation driver{
      .arguments = {script_runner(), to_system_path(folder.add("driver.cjs", embedded_file("app/browser_driver.cjs"))),
                    "--", to_system_path(folder.add("order.json", dump_json(order)))}};

  std::size_t reported = 0;
  const ProcessResult result =
      run_process(driver, script.limit + runtime_start_limit, [&](const ProcessResult& so_far) {
        return std::exchange(reported, so_far.out.size()) < so_far.out.size() ? Progress::some : Progress::none;
      });
  require_clean_end(result, identity_, script.limit);

  std::vector<Sighting> runs;
  for (const std::string_view text : split_lines(result.out)) {
    const Json line = Json::parse(text, nullptr, false);
    if (!line.is_object()) break;
    if (line.contains("timedOut")) require_clean_end({.end = ProcessResult::End::timed_out}, identity_, script.limit);
    if (line.contains("error")) throw RealRunError(escape_controls(line.value("error", "")) + last_lines(result.err));
    runs.push_back({.out = line.value("stdout", "")});
  }
  if (runs.size() < count) throw RealRunError("cannot drive " + identity_.name + last_lines(result.err));
  return runs;
}

}  // namespace phaseloop::app
