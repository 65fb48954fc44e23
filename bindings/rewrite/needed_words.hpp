#pragma once

#include <string_view>

#include "bindings/rewrite/excerpt.hpp"

// What each tool must see of a source. Showing it more costs only time.
namespace phaseloop::js {

// `passes` holds names from pipeline.ts.
Excerpt::Judge needs_of_passes(std::string_view passes, bool is_module);
Need need_for_top_level_await(const WordInSource& word);
Need need_for_commonjs_exports(const WordInSource& word);

}  // namespace phaseloop::js
