#pragma once

// The exports of tools.ts. They run in a realm of their own, so they take none of the script's time and see none of its
// changes, and each runs once for a source. They throw std::runtime_error if the tool fails.

#include <functional>
#include <string>
#include <string_view>

namespace phaseloop::js {

// `kind` and `passes` are names from pipeline.ts. A source that does not parse comes back as it is.
std::string rewrite_source(const std::string& source, const std::string& name, std::string_view kind,
                           std::string_view passes);
std::string strip_types(std::string_view source, std::string_view name, std::string_view jsx_options);
// `settings` is only asked for if the answer is not known yet.
std::string compile_svelte(std::string_view source, std::string_view name,
                           const std::function<std::string()>& settings);
std::string describe_syntax_error(std::string_view source, std::string_view name, std::string_view kind);
bool awaits_at_top_level(std::string_view source, std::string_view name);
// `{ exports, reexports }` as JSON.
std::string find_commonjs_exports(std::string_view source, std::string_view name);

}  // namespace phaseloop::js
