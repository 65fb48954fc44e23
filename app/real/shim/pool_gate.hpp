// Holds each of libuv's pool threads between taking a request and carrying it out, until the main thread lets it go.
// Requests are known by their ordinal, from 0: the pool's queue hands them out in the order of submission.
#pragma once

#include <span>

namespace phaseloop::shim::pool_gate {

// Called on the main thread.
void note_thread_started();
void note_submission();
// The requests that a thread has taken, oldest first; valid until the next call.
std::span<const int> held();
// Returns once the request's result awaits the loop, or it has proved to block. Ignores a request that is not held.
void complete(int request);

// Called on a pool thread: before and after it unlocks the queue with a request in hand, and as it comes back.
void note_request_taken();
void wait_for_release();
void note_thread_is_back();

// Lets everything through from now on.
void open();

}  // namespace phaseloop::shim::pool_gate
