// Lets the inquiries into failures of different tests use the same runs, so that ten cost little more than one.
#pragma once

#include <deque>

#include "app/commands/hunt/inquiry.hpp"

namespace phaseloop::app::hunt {

// Makes runs until no inquiry wants another. Throws what the launcher throws.
void serve_inquiries(std::deque<Inquiry>& inquiries, Launcher& launcher, Baseline& baseline);

}  // namespace phaseloop::app::hunt
