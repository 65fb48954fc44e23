#include <cstring>
#include <utility>

#include "app/cli/platform.hpp"
#include "app/cli/text.hpp"
#include "app/commands/verify/real_runtime.hpp"
#include "app/real/files.hpp"

namespace phaseloop::app {
namespace {

std::string in_words(std::chrono::milliseconds span) {
  return span.count() % 1000 == 0 ? count_of(span.count() / 1000, "second") : std::to_string(span.count()) + " ms";
}

}  // namespace

void require_clean_end(const ProcessResult& result, const RuntimeIdentity& runtime, std::chrono::milliseconds limit) {
  switch (result.end) {
    case ProcessResult::End::exited:
    case ProcessResult::End::dismissed:
      return;
    case ProcessResult::End::crashed:
      throw RealRunError(runtime.name + " crashed (" + strsignal(result.code) + ")" + last_lines(result.err));
    case ProcessResult::End::flooded:
      throw RealRunError("the script printed too much on " + runtime.name + " to compare, and was stopped");
    case ProcessResult::End::timed_out:
      throw RealRunError("the script had not ended on " + runtime.name + " within " + in_words(limit) +
                         ", and was stopped; --run-timeout allows more");
  }
}

RealNode::RealNode(const std::string& program) : identity_{.program = program, .name = program} {
  // The shim takes its setting out of the environment, which shows that it has loaded.
  Invocation probe{
      .arguments = {program, "-p",
                    "[process.release.name, process.versions.node, process.env.PHASELOOP_SEED].join(' ')"}};
  ProcessResult answer;
  try {
    shim_ = install_shim("clock-shim.so");
  } catch (const RealRunError& error) {
    why_not_steerable_ = error.what();
  }
  if (!shim_.empty()) {
    answer = run_process(steered(probe, "PHASELOOP_SEED=0"), runtime_start_limit);
    if (!answer.out.ends_with(" \n")) why_not_steerable_ = "the clock shim does not load into it";
  }
  if (!why_not_steerable_.empty()) answer = run_process(probe, runtime_start_limit);
  require_clean_end(answer, identity_, runtime_start_limit);

  constexpr std::string_view prefix = "node ";
  if (!answer.out.starts_with(prefix))
    throw RealRunError(program + " does not answer as Node does" + last_lines(answer.err));
  const std::string version = answer.out.substr(prefix.size(), answer.out.find(' ', prefix.size()) - prefix.size());
  identity_.name = "Node " + version;
  identity_.host = "node" + version.substr(0, version.find('.'));
}

Invocation RealNode::plain(const RealScript& script) const {
  Invocation invocation{.arguments = {identity_.program}};
  for (const std::string& module : script.preloads)
    invocation.arguments.insert(invocation.arguments.end(),
                                {"--require", module.starts_with('/') ? to_system_path(module) : module});
  invocation.arguments.push_back(to_system_path((script.path.starts_with('-') ? "./" : "") + script.path));
  invocation.arguments.append_range(script.arguments);
  return invocation;
}

Invocation RealNode::at_random(const RealScript& script, unsigned seed) const {
  return steered(plain(script), "PHASELOOP_SEED=" + std::to_string(seed));
}

Invocation RealNode::along(const RealScript& script, const std::string& plan) const {
  return steered(plain(script), "PHASELOOP_PLAN=" + plan);
}

Invocation RealNode::steered(Invocation invocation, std::string setting) const {
  invocation.environment = {"LD_PRELOAD=" + shim_, std::move(setting)};
  return invocation;
}

Sighting RealNode::run(const Invocation& invocation, const RealScript& script) const {
  ProcessResult result = run_process(invocation, script.limit);
  require_clean_end(result, identity_, script.limit);
  return {.out = std::move(result.out), .err = std::move(result.err), .exit_code = result.code};
}

}  // namespace phaseloop::app
