#pragma once

// Ends a worker that is stuck where no interrupt can reach it, as in one long built-in call. It watches from inside the
// process and counts no time in which the process was ready to run and was not let, so a busy machine cannot trip it.

#include <chrono>

namespace phaseloop::watchdog {

// Calls `last_words` in a signal handler and ends the process, once it has used `patience` of processor time from now,
// or has been blocked for that long. A fork starts with no watchdog.
void start(std::chrono::duration<double> patience, void (*last_words)(int socket), int socket);
void stop();

}  // namespace phaseloop::watchdog
