#include "app/cli/verbose_log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace phaseloop::app {
namespace {

class VerboseLog final : public TraceSink {
 public:
  VerboseLog() { logger_.set_pattern("[%H:%M:%S.%f] %v"); }

  void phase_began(Phase phase, std::uint64_t turn) override { logger_.info("turn {}: {}", turn, name_of(phase)); }

  void step_began(const Step& step) override { logger_.info("  {} ({})", name_of(step.kind), describe(step.rule).id); }

  void poll_waits(std::optional<Millis> timeout, Rule /*why*/, std::size_t /*alive*/) override {
    if (!timeout) logger_.info("  may block until I/O is ready");
    if (timeout > 0) logger_.info("  may block for {} ms", *timeout);
  }

 private:
  spdlog::logger logger_{"phaseloop", std::make_shared<spdlog::sinks::stderr_sink_st>()};
};

}  // namespace

std::unique_ptr<TraceSink> make_verbose_log() { return std::make_unique<VerboseLog>(); }

}  // namespace phaseloop::app
