#pragma once

#include <string_view>

// Quick looks at a source's text, so that most sources never meet the parser. Each may say yes wrongly, which costs
// only a parse.
namespace phaseloop::js {

bool may_import_dynamically(std::string_view text);
bool may_iterate_asynchronously(std::string_view text);
bool may_declare_using(std::string_view text);
bool may_yield_in_loop_head(std::string_view text);
bool may_await(std::string_view text);
// A loop, and a number large enough to make it worth skipping.
bool may_count_far(std::string_view text);
// Whether it names a module that is not built in.
bool may_load_files(std::string_view text);

}  // namespace phaseloop::js
