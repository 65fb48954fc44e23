#pragma once

#include "bindings/request.hpp"
#include "core/search/search.hpp"

namespace phaseloop::app {

// Searches a script in worker processes. Its sources are compiled once, and a slow start is not made again for each
// run.
SearchResult search_script(const js::RunRequest& request, const SearchBounds& bounds, const SearchHooks& hooks);

}  // namespace phaseloop::app
