#include <cstdio>

#include "app/analysis/piped_input.hpp"
#include "app/analysis/traces/documents.hpp"
#include "app/analysis/traces/trace_json.hpp"
#include "app/analysis/views/views.hpp"
#include "app/cli/output_file.hpp"
#include "app/cli/requests.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/explain/timeline.hpp"
#include "app/commands/explain/why_report.hpp"
#include "app/viewer/page.hpp"

namespace phaseloop::app {

int explain_command(const Options& options) {
  Replay replay = make_replay(options, with_piped_input(load_script(options), options.limits));
  const trace::Bounds bounds{.steps = options.explain.most_steps.value_or(trace::Bounds().steps),
                             .bytes = options.explain.most_bytes};
  TracedRun run = trace_run(replay.request, replay.schedule(), bounds);
  if (replay.allow_for_added_lines(run.outcome)) run = trace_run(replay.request, replay.schedule(), bounds);
  replay.check_fit(run.outcome);
  if (!options.hosts.empty()) {
    run.host = options.hosts.front();
  } else if (!replay.token) {
    run.host = choose_single_host(options).name;
  }

  std::optional<WhyAnswer> why;
  if (!options.explain.why.empty()) why = answer_why(run, replay.request, options);
  if (options.html) {
    save_file(*options.html, viewer_page(explain_view(run, replay, why ? why->json : Json(), options)), options);
  }
  if (options.explain.trace_out) save_file(*options.explain.trace_out, chrome_trace_document(run), options);
  if (why && options.json) {
    print(with_line_end(json_object_stream([&](JsonWriter& json) {
      write_trace_members(json, run);
      json.member("why", why->json);
    })));
  } else if (why) {
    print(why->text);
  } else if (options.json) {
    print(with_line_end(trace_document(run)));
  } else if (options.html || options.explain.trace_out) {
    for (const std::string& notice : run.notices) std::fprintf(stderr, "phaseloop: %s\n", notice.c_str());
  } else {
    print(timeline(run, options.explain, Terminal::detect()));
  }
  return 0;
}

}  // namespace phaseloop::app
