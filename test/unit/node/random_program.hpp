#pragma once

#include <memory>
#include <random>
#include <string>
#include <vector>

#include "test/unit/node/order_of.hpp"

namespace phaseloop::node {

// A seeded tree of callbacks, each of which prints its number and starts its children.
class RandomProgram {
 public:
  RandomProgram(unsigned seed, std::size_t size) : steps_(size + 1) {
    std::mt19937 random(seed);
    for (std::size_t index = 1; index < steps_.size(); ++index) {
      steps_[index].kind = static_cast<Kind>(random() % static_cast<unsigned>(Kind::count));
      steps_[index].span = static_cast<Millis>(1 + (random() % 4));
      steps_[random() % 2 == 0 ? 0 : random() % index].children.push_back(index);
    }
  }

  void operator()(const SimpleRun& run) const { start_children(run, 0); }

 private:
  enum class Kind : std::uint8_t {
    timeout,
    short_timeout,
    unreferenced,
    twice,
    immediate,
    tick,
    job,
    request,
    busy,
    count
  };
  struct RandomStep {
    Kind kind = Kind::timeout;
    Millis span = 0;
    std::vector<std::size_t> children;
  };

  void start_children(const SimpleRun& run, std::size_t parent) const {
    for (const std::size_t child : steps_[parent].children) start(run, child);
  }

  void start(const SimpleRun& run, std::size_t index) const {
    const auto delay = static_cast<double>(steps_[index].span);
    Callback body = say(run, std::to_string(index), [this, &run, index] { start_children(run, index); });
    switch (steps_[index].kind) {
      case Kind::timeout:
        run.loop.set_timeout(delay, std::move(body));
        break;
      case Kind::short_timeout:
        run.loop.set_timeout(1, std::move(body));
        break;
      case Kind::unreferenced:
        run.loop.timers().set_referenced(*run.loop.set_timeout(delay, std::move(body)), false);
        break;
      case Kind::twice:
        run_on_second_tick(run, delay, std::move(body));
        break;
      case Kind::immediate:
        run.loop.set_immediate(std::move(body));
        break;
      case Kind::tick:
        run.program.queue_tick(std::move(body));
        break;
      case Kind::job:
        run.program.queue_job(std::move(body));
        break;
      case Kind::request:
        run.loop.submit("request", {}, std::move(body));
        break;
      default:
        spin(run, steps_[index].span);
        body();
    }
  }

  static void run_on_second_tick(const SimpleRun& run, double period, Callback body) {
    auto self = std::make_shared<std::weak_ptr<Timer>>();
    *self = run.loop.set_interval(period, [&run, self, body = std::move(body), ticks = 0]() mutable {
      if (++ticks < 2) return say(run, "i")();
      run.loop.timers().clear(*self->lock());
      return body();
    });
  }

  std::vector<RandomStep> steps_;
};

}  // namespace phaseloop::node
