#pragma once

// From the command line to what the engine runs. Everything here throws UsageError.

#include <optional>
#include <string>

#include "app/cli/hosts.hpp"
#include "core/loop/outcome.hpp"
#include "core/schedule/token.hpp"

namespace phaseloop::app {

// From -e, standard input or the one FILE.
js::Script load_script(const Options& options);
js::Script load_script_file(const std::string& name, const Options& options);
// Whether the script is HTML.
bool names_a_page(const Options& options);

// On the virtual clock.
js::RunRequest make_request(const Options& options, js::Script script, js::HostProfile host);

// One run: the typical one, or that of --schedule, whose token also names the host.
struct Replay {
  js::RunRequest request;
  std::optional<Token> token;

  [[nodiscard]] Schedule schedule() const { return token ? token->schedule : Schedule{}; }
  // To be called with the outcome of a first run. Says whether `request` has changed, so that it is to be run again.
  bool allow_for_added_lines(const Outcome& outcome);
  // Refuses a token that did not fit the run, and warns on standard error if the order came out otherwise.
  void check_fit(const Outcome& outcome) const;
};

Replay make_replay(const Options& options, js::Script script);

std::string token_for(const js::RunRequest& request, const Schedule& schedule, const Outcome& outcome);

// A command to paste, such as "phaseloop run --schedule TOKEN a.js".
std::string replay_command(const Options& options, const js::Script& script, const std::string& token,
                           std::string_view command = "run");

}  // namespace phaseloop::app
