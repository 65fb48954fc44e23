#pragma once

// QuickJS takes Date and the seed of Math.random from gettimeofday, which the linker sends here.

namespace phaseloop::js {

class Host;

// While one lives, Date follows the host's clock, if that is virtual.
class ScriptClock {
 public:
  explicit ScriptClock(Host& host);
  ScriptClock(const ScriptClock&) = delete;
  ScriptClock& operator=(const ScriptClock&) = delete;
  ~ScriptClock();

 private:
  Host* outer_;
};

// A context made while one lives leaves the virtual clock alone, and has the same Math.random in every run.
class FixedRandomSeed {
 public:
  explicit FixedRandomSeed(Host* host);
  FixedRandomSeed(const FixedRandomSeed&) = delete;
  FixedRandomSeed& operator=(const FixedRandomSeed&) = delete;
  ~FixedRandomSeed();
};

}  // namespace phaseloop::js
