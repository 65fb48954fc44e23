#pragma once

// A search starts thousands of realms a second, so nothing is loaded before script touches it.

#include <span>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// A property whose value is an export of a built-in module.
struct LazyProperty {
  const char* name;
  const char* module;
  // Null if the export has the property's name.
  const char* exported = nullptr;
};

// `property` must outlive the realm.
void define_lazily(const Value& owner, const LazyProperty& property);

// An object that calls `extend` with itself the first time that a property is not found on it.
using Extend = void (*)(Realm& realm, const Value& object);
Value new_extensible_object(Realm& realm, Extend extend);
bool is_extended(const Value& object);
void extend_now(const Value& object);

}  // namespace phaseloop::js
