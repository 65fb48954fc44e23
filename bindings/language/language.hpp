#pragma once

#include "bindings/engine/realm.hpp"

namespace phaseloop::js {

// Makes a new realm's JavaScript that of its host: V8's errors and additions, less what the host lacks, and what
// rewritten sources and ES modules need. Call it before any script runs.
void install_language(Realm& realm);

// The parts of that which have files of their own.
void install_errors(Realm& realm);
void install_built_in_costs(Realm& realm);
void install_engine_messages(Realm& realm);
void install_error_borders(Realm& realm);
void install_promise_groups(Realm& realm);
// For `then` to call.
void note_promise_reaction(JSContext* ctx, JSValueConst promise, JSValueConst reaction);

void remove_property(const Value& owner, const char* name);

// The engine's own backtrace from here, a line for each frame.
Value capture_backtrace(Realm& realm);
// Gives `error` a `stack` that is made from `backtrace` when it is read, less the frames down to the function
// `omitted`.
void attach_stack(const Value& error, const Value& backtrace, JSValueConst omitted);

}  // namespace phaseloop::js
