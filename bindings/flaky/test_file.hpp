#pragma once

#include <string_view>

namespace phaseloop::js {

// Whether a source imports a test runner, or calls describe, it or test without declaring it. Only then
// do a runner's globals exist, so that `typeof describe` stays undefined in a plain script.
bool looks_like_tests(std::string_view source);

}  // namespace phaseloop::js
