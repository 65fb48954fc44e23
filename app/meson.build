app_sources = files(
  'analysis/causes.cpp',
  'analysis/certainty.cpp',
  'analysis/comparison/account.cpp',
  'analysis/comparison/comparison.cpp',
  'analysis/comparison/likeness.cpp',
  'analysis/comparison/reasons.cpp',
  'analysis/comparison/switch_experiments.cpp',
  'analysis/comparison/trace_reasons.cpp',
  'analysis/confined/confined.cpp',
  'analysis/confined/request.cpp',
  'analysis/confined/worker.cpp',
  'analysis/expectation.cpp',
  'analysis/expectation_report.cpp',
  'analysis/exploration.cpp',
  'analysis/flaky/diagnosis.cpp',
  'analysis/flaky/test_files.cpp',
  'analysis/flaky/test_report.cpp',
  'analysis/flaky/test_search.cpp',
  'analysis/flaky/verdicts.cpp',
  'analysis/hunt_line.cpp',
  'analysis/junit.cpp',
  'analysis/landmarks.cpp',
  'analysis/lessons/course.cpp',
  'analysis/lessons/lesson.cpp',
  'analysis/long_delays.cpp',
  'analysis/order_account.cpp',
  'analysis/piped_input.cpp',
  'analysis/races_json.cpp',
  'analysis/racing_callbacks.cpp',
  'analysis/script_search.cpp',
  'analysis/stop_words.cpp',
  'analysis/traces/ancestry.cpp',
  'analysis/traces/chrome_trace.cpp',
  'analysis/traces/deciding_rule.cpp',
  'analysis/traces/documents.cpp',
  'analysis/traces/fork.cpp',
  'analysis/traces/trace_json.cpp',
  'analysis/traces/traced_run.cpp',
  'analysis/traces/wording.cpp',
  'analysis/views/failures.cpp',
  'analysis/views/traced_orders.cpp',
  'analysis/views/views.cpp',
  'cli/added_lines.cpp',
  'cli/departure_words.cpp',
  'cli/hosts.cpp',
  'cli/interruption.cpp',
  'cli/json_writer.cpp',
  'cli/output_file.cpp',
  'cli/pasted.cpp',
  'cli/progress_line.cpp',
  'cli/report_paths.cpp',
  'cli/requests.cpp',
  'cli/text.cpp',
  'cli/verbose_log.cpp',
  'command_line.cpp',
  'commands/compare/compare_command.cpp',
  'commands/compare/compare_json.cpp',
  'commands/compare/report.cpp',
  'commands/compare/table.cpp',
  'commands/explain/explain_command.cpp',
  'commands/explain/timeline.cpp',
  'commands/explain/why.cpp',
  'commands/explain/why_report.cpp',
  'commands/hunt/batches.cpp',
  'commands/hunt/failures.cpp',
  'commands/hunt/hunt_command.cpp',
  'commands/hunt/hunter.cpp',
  'commands/hunt/inquiry.cpp',
  'commands/hunt/launcher.cpp',
  'commands/hunt/plan.cpp',
  'commands/hunt/racing.cpp',
  'commands/hunt/report.cpp',
  'commands/hunt/retries.cpp',
  'commands/hunt/run_log.cpp',
  'commands/hunt/shared_runs.cpp',
  'commands/hunt/trials.cpp',
  'commands/learn/feedback.cpp',
  'commands/learn/learn_command.cpp',
  'commands/play/gate.cpp',
  'commands/play/play_command.cpp',
  'commands/races/races_command.cpp',
  'commands/races/racing_lines.cpp',
  'commands/races/report.cpp',
  'commands/races/searched_file.cpp',
  'commands/rules/rules_command.cpp',
  'commands/run/run_command.cpp',
  'commands/verify/model.cpp',
  'commands/verify/observer.cpp',
  'commands/verify/pattern.cpp',
  'commands/verify/real_browser.cpp',
  'commands/verify/real_node.cpp',
  'commands/verify/report.cpp',
  'commands/verify/second_look.cpp',
  'commands/verify/tally.cpp',
  'commands/verify/verify_command.cpp',
  'real/files.cpp',
  'real/process_words.cpp',
  'viewer/page.cpp',
)
if is_native
  app_sources += files(
    'analysis/confined/child.cpp',
    'cli/native_platform.cpp',
    'commands/play/server.cpp',
    'real/process.cpp',
    'real/supervisor.cpp',
  )
endif

viewer_page = custom_target(
  output: 'viewer.html',
  depfile: 'viewer.d',
  command: [node, files('embed/viewer.ts'), '@OUTPUT@', '@DEPFILE@'],
)

hunt_preload = custom_target(
  output: 'preload.cjs',
  depfile: 'preload.d',
  command: [node, files('embed/preload.ts'), '@OUTPUT@', '@DEPFILE@'],
)

browser_driver = custom_target(
  output: 'browser_driver.cjs',
  depfile: 'browser_driver.d',
  command: [node, files('embed/browser_driver.ts'), '@OUTPUT@', '@DEPFILE@'],
)

subdir('real')

# Files, or targets that build them, which the program carries. See cli/embedded_files.hpp.
carried_files = [
  shims,
  hunt_preload,
  browser_driver,
  viewer_page,
  files(
    '../docs/lessons/01-run-to-completion.md',
    '../docs/lessons/02-promise-jobs.md',
    '../docs/lessons/03-ticks-and-jobs.md',
    '../docs/lessons/04-await.md',
    '../docs/lessons/05-timeout-or-immediate.md',
    '../docs/lessons/06-poll.md',
    '../docs/lessons/07-pending.md',
    '../docs/lessons/08-close.md',
    '../docs/lessons/09-idle-and-prepare.md',
    '../docs/lessons/10-node-10.md',
    '../docs/lessons/11-starvation.md',
    '../docs/lessons/12-es-modules.md',
    '../docs/lessons/13-browser-tasks.md',
    '../docs/lessons/14-clamp.md',
    '../docs/lessons/15-frames.md',
    '../docs/lessons/16-idle-callbacks.md',
  ),
]

embedded_files = custom_target(
  input: [files('../LICENSE'), carried_files],
  output: 'embedded_files.cpp',
  command: [node, files('embed/files.ts'), '@OUTPUT@', '@INPUT@'],
)
embedded_files_lib = static_library('embedded-files', embedded_files, kwargs: generated_library)

# spdlog and its fmt are used as headers alone: each shared library would add to the start-up time.
spdlog = declare_dependency(
  compile_args: ['-DFMT_HEADER_ONLY', '-idirafter' + dependency('spdlog', native: true).get_variable('includedir')],
)
json = dependency('nlohmann_json', include_type: 'system', required: is_native)
cli11 = dependency('CLI11', include_type: 'system', required: is_native)

# No run spends its time here, and the libraries' templates take twice as long to optimise fully. The site is a download,
# so there size counts.
light_optimization = is_native ? 'optimization=1' : 'optimization=s'
app_lib = static_library(
  'phaseloop-app',
  app_sources,
  implicit_include_directories: false,
  cpp_args: '-DPHASELOOP_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [bindings_dep.partial_dependency(includes: true, compile_args: true), spdlog, json, cli11],
  override_options: get_option('optimization') == '2' ? [light_optimization] : [],
)

app_dep = declare_dependency(link_with: [app_lib, embedded_files_lib], dependencies: [bindings_dep, library_dep, json, cli11])
