#pragma once

#include <cstdint>
#include <set>

#include "bindings/request.hpp"
#include "core/loop/outcome.hpp"
#include "core/schedule/token.hpp"

namespace phaseloop::app {

bool has_order_of(const Token& token, const Outcome& outcome);

// A log line takes time, so one that was added after a token was made can change the order that the token gives. This
// finds the `waived_charges` that bring the order back. They are none if nothing helps.
std::set<std::uint64_t> charges_of_added_lines(const js::RunRequest& request, const Token& token);

// The same for a token of a release whose built-ins took a few more or fewer steps: the `operations_ahead` that bring
// its order back, or 0.
std::int64_t operations_of_other_release(js::RunRequest request, const Token& token);

}  // namespace phaseloop::app
