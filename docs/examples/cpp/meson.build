project('orders', 'cpp', default_options: ['cpp_std=c++23'])

executable('orders', 'orders.cpp', dependencies: dependency('phaseloop'))
