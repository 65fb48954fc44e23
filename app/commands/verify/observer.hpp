// The real side of `verify`.
#pragma once

#include <memory>
#include <string>

#include "app/cli/options.hpp"
#include "app/commands/verify/tally.hpp"

namespace phaseloop::app {

// A source of real runs: Node, a browser, or a recording.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // Throws RealRunError if the runtime is missing.
  static std::unique_ptr<Observer> create(const Options& options);

  [[nodiscard]] virtual const RuntimeIdentity& identity() const = 0;
  // Empty if it can be steered.
  [[nodiscard]] virtual std::string why_not_steerable() const = 0;

  // Adds runs that know nothing of the predictions.
  virtual void observe(const RealScript& script, Tally& tally) = 0;
  // Adds a run that follows a virtual one.
  virtual void steer(const RealScript& /*script*/, const std::string& /*plan*/, Tally& /*tally*/) {}
};

}  // namespace phaseloop::app
