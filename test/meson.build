unit_test_sources = files(
  'unit/app/lesson_test.cpp',
  'unit/bindings/catch_hooks_test.cpp',
  'unit/bindings/lexer_test.cpp',
  'unit/browser/loop_test.cpp',
  'unit/browser/page_options_test.cpp',
  'unit/core/token_test.cpp',
  'unit/core/worker_pool_test.cpp',
  'unit/embedded_test.cpp',
  'unit/io/network_test.cpp',
  'unit/io/overlay_file_system_test.cpp',
  'unit/node/phases_test.cpp',
  'unit/node/search_test.cpp',
  'unit/node/timers_test.cpp',
  'unit/text_test.cpp',
)

gtest = dependency('gtest_main', include_type: 'system', required: get_option('tests'))
gmock = dependency('gmock', include_type: 'system', required: get_option('tests'))

if gtest.found() and gmock.found()
  unit_tests = executable(
    'unit_tests',
    unit_test_sources,
    dependencies: [app_dep, gtest, gmock],
    override_options: ['optimization=0'],
    build_by_default: false,
  )
  test('unit', unit_tests, protocol: 'gtest')
endif

# Takes every object of these libraries, so that it fails to link if one of them needs the real driver or fork.
executable(
  'virtual_only',
  'structure/virtual_only.cpp',
  link_whole: [core_lib, virtual_driver_lib, phases_lib],
  dependencies: [bindings_dep, json],
  override_options: ['optimization=0'],
  build_by_default: false,
)

subdir('benchmarks')
