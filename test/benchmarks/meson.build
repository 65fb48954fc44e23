executable('measure', 'measure.cpp', build_by_default: false)
