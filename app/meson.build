app_sources = files(
  'command_line.cpp',
  'compare/compare_command.cpp',
  'compare/compare_json.cpp',
  'compare/comparison.cpp',
  'compare/likeness.cpp',
  'compare/reasons.cpp',
  'compare/report.cpp',
  'compare/switch_experiments.cpp',
  'compare/table.cpp',
  'compare/trace_reasons.cpp',
  'departure_words.cpp',
  'explain/causes.cpp',
  'explain/chrome_trace.cpp',
  'explain/documents.cpp',
  'explain/explain_command.cpp',
  'explain/rules_command.cpp',
  'explain/timeline.cpp',
  'explain/trace_json.cpp',
  'explain/traced_run.cpp',
  'explain/why.cpp',
  'explain/why_report.cpp',
  'explain/wording.cpp',
  'exploration.cpp',
  'hosts.cpp',
  'interruption.cpp',
  'learn/course.cpp',
  'learn/feedback.cpp',
  'learn/learn_command.cpp',
  'learn/lesson.cpp',
  'output_file.cpp',
  'play/child.cpp',
  'play/confined.cpp',
  'play/play_command.cpp',
  'play/server.cpp',
  'progress_line.cpp',
  'races/causes.cpp',
  'races/expectation.cpp',
  'races/landmarks.cpp',
  'races/races_command.cpp',
  'races/races_json.cpp',
  'races/racing_lines.cpp',
  'races/report.cpp',
  'requests.cpp',
  'run_command.cpp',
  'stop_words.cpp',
  'tests/diagnosis.cpp',
  'tests/junit.cpp',
  'tests/test_files.cpp',
  'tests/test_report.cpp',
  'tests/test_search.cpp',
  'text.cpp',
  'verbose_log.cpp',
  'verify/files.cpp',
  'verify/model.cpp',
  'verify/observer.cpp',
  'verify/pattern.cpp',
  'verify/process.cpp',
  'verify/real_browser.cpp',
  'verify/real_node.cpp',
  'verify/report.cpp',
  'verify/tally.cpp',
  'verify/verify_command.cpp',
  'viewer/page.cpp',
)

viewer_page = custom_target(
  output: 'viewer.html',
  depfile: 'viewer.d',
  command: [node, files('../tools/embed/viewer.ts'), '@OUTPUT@', '@DEPFILE@'],
)

subdir('verify')

# Files, or targets that build them, which the program carries. See embedded_files.hpp.
carried_files = [
  clock_shim,
  files('verify/page.js'),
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
  command: [node, files('../tools/embed/files.ts'), '@OUTPUT@', '@INPUT@'],
)
embedded_files_lib = static_library('embedded-files', embedded_files, include_directories: root_include)

json = dependency('nlohmann_json', include_type: 'system')
cli11 = dependency('CLI11', include_type: 'system')

app_lib = static_library(
  'phaseloop-app',
  app_sources,
  cpp_pch: '../tools/pch/standard.hpp',
  implicit_include_directories: false,
  cpp_args: '-DPHASELOOP_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [bindings_dep.partial_dependency(includes: true, compile_args: true), spdlog, json, cli11],
)

app_dep = declare_dependency(link_with: [app_lib, embedded_files_lib], dependencies: [bindings_dep, json, cli11])
