#pragma once

// The DOM's prototypes lack over a thousand members, and making their placeholders would double the time of a short
// run. So a hidden link behind each prototype makes one when it is first asked for.

#include <span>
#include <vector>

#include "bindings/engine/realm.hpp"
#include "bindings/surface/recorded.hpp"

namespace phaseloop::js {

// Each is sorted by name.
using MemberLists = std::vector<std::span<const RecordedMember>>;

void add_members_late(const Value& prototype, MemberLists lists);

// Makes those that are left, as the prototype's own.
void settle_late_members(const Value& prototype);

// Makes `getPrototypeOf` pass over the links.
void hide_late_members(Realm& realm);

}  // namespace phaseloop::js
