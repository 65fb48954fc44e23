#pragma once

// QuickJS takes the time and its random seed from the system. These take them from the host's driver instead.

namespace phaseloop::js {

class Realm;

void install_date(Realm& realm);
// Draws the driver's next seed.
void install_math_random(Realm& realm);

}  // namespace phaseloop::js
