executable('measure', 'measure.cpp', build_by_default: false)

benchmark = dependency('benchmark', include_type: 'system', required: get_option('tests'))
if benchmark.found()
  executable('loop', 'loop.cpp', dependencies: [library_dep, benchmark], build_by_default: false)
endif
