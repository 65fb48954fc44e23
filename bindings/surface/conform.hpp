#pragma once

// Gives our objects the names that theirs have on the real host, and takes away those that theirs lack.

#include <string_view>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// `owner` is as in recorded.hpp. A class's prototype is included, and so are members that are not lazy.
void conform(const Value& object, std::string_view owner);

// For the value of a lazy property, once it is made.
void conform_member(const Value& object, std::string_view name, const Value& value);

// These two come after all our own globals are defined.
void conform_node_globals(Realm& realm);
void conform_web_globals(Realm& realm, bool in_worker);

}  // namespace phaseloop::js
