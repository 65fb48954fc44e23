#pragma once

#include <memory>

#include "core/trace/sink.hpp"

namespace phaseloop::app {

// For -v: logs each phase and callback on standard error.
std::unique_ptr<TraceSink> make_verbose_log();

}  // namespace phaseloop::app
