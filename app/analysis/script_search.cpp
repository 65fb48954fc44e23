#include "app/analysis/script_search.hpp"

#include "bindings/engine/host.hpp"
#include "bindings/rewrite/shared_results.hpp"
#include "bindings/run.hpp"
#include "core/search/runners/shared_start.hpp"

namespace phaseloop::app {

SearchResult search_script(const js::RunRequest& request, const SearchBounds& bounds, const SearchHooks& hooks) {
  const auto run = [&request](const Schedule& schedule, Path& path, Millis jitter, SharedStart& start) {
    js::RunObservers observers{.path = &path, .jitter = jitter};
    // What a child process did at the start of one run may be undone by its end.
    if (request.start_child == nullptr) {
      observers.before = [&start](js::Host& host) {
        start.watch(host.driver().chooser(), host.monitor(), [&host] { host.restart_time_limit(); });
      };
      observers.after = [&start](js::Host& /*host*/, const Outcome& outcome) { start.finish(outcome); };
    }
    return js::run_script(request, schedule, observers);
  };
  js::share_results_with_forks();
  ForkingRunner runner(SharedStart::server(run), bounds);
  return search(runner, bounds, hooks);
}

}  // namespace phaseloop::app
