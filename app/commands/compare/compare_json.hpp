#pragma once

#include "app/analysis/comparison/comparison.hpp"
#include "app/cli/text_stream.hpp"

namespace phaseloop::app {

// What `compare --json` prints.
TextStream compare_document(const Comparison& comparison, const Options& options);

}  // namespace phaseloop::app
