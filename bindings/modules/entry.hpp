#pragma once

#include <string>

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// Evaluates the request's script as Node's entry point. Throws Thrown.
void run_entry(Realm& realm);

// What standard error shows for an error that ends the process.
std::string describe_uncaught(Realm& realm, const Value& error);

}  // namespace phaseloop::js
