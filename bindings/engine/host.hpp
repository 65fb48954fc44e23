#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/engine/output.hpp"
#include "bindings/engine/processor_time.hpp"
#include "bindings/engine/test_log.hpp"
#include "bindings/engine/value.hpp"
#include "bindings/request.hpp"
#include "core/driver/driver.hpp"
#include "core/loop/outcome.hpp"

namespace phaseloop::trace {
class Recorder;
}

namespace phaseloop::js {

class Realm;

// One run of one script on Node or in a browser. A subclass owns the loop and the realms.
class Host {
 public:
  struct Surroundings {
    const RunRequest& request;
    Driver& driver;
    Output& output;
    const CostTable& costs;
    trace::Recorder* probed_by = nullptr;
  };

  explicit Host(const Surroundings& surroundings);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  // Runs the script until nothing more can happen or the monitor stops it. Returns the exit code.
  virtual int run() = 0;
  // The realm whose script runs now.
  virtual Realm& realm() = 0;
  // Adds the profile's switches, by name, to what script sees as `rules`.
  virtual void describe_rules(const Value& rules) const = 0;

  // Reports an error that a listener threw, without unwinding its caller.
  virtual void report_exception(Realm& realm, Value error) = 0;
  // One of the embedded modules is about to be evaluated.
  virtual void note_module_load(std::string_view /*id*/) {}

  // All the time that a script takes, or looks at, goes through these two.
  virtual void spend(Nanos computation) { clock_.charge_computation(computation); }
  virtual Nanos script_time() { return clock_.elapsed(); }
  // For a trace: the present of the thread that is running.
  [[nodiscard]] virtual Nanos peek_time() const { return clock_.peek(); }

  // Whether built-ins are charged by the size of their input.
  [[nodiscard]] bool has_rates() const { return clock_.counts_work() && costs().rates != Rates{}; }
  void spend_on(Rate rate, double units) {
    if (const Nanos span = costs().time_for(rate, units); span > 0 && !is_free_) spend(span);
  }
  // For library code that is charged as a whole, so that its own steps must not be.
  template <typename Function>
  Value free_of_charge(Function&& work) {
    const auto restore = [was_free = std::exchange(is_free_, true)](bool* is_free) { *is_free = was_free; };
    const std::unique_ptr<bool, decltype(restore)> guard(&is_free_, restore);
    return std::forward<Function>(work)();
  }

  // For the work that a log line can cause. A replay waives it for lines that are newer than its token: by their
  // numbers in the request, or else by asking `judge`.
  void charge_unless_waived(std::initializer_list<Cost> costs);
  void waive_charges_by(std::function<bool(Realm&, std::uint64_t)> judge) { waives_ = std::move(judge); }

  // Computation is charged in batches of operations, our own included, so the moment of each charge can differ in
  // another release. This makes them all come sooner, or later if `ahead` is negative, by less than a batch.
  void move_operation_count(std::int64_t ahead);

  [[nodiscard]] const RunRequest& request() const { return surroundings_.request; }
  [[nodiscard]] const CostTable& costs() const { return surroundings_.costs; }
  [[nodiscard]] Driver& driver() const { return surroundings_.driver; }
  [[nodiscard]] Output& output() const { return surroundings_.output; }
  // The recorder that wants probes in every realm, if any.
  [[nodiscard]] trace::Recorder* probed_by() const { return surroundings_.probed_by; }
  [[nodiscard]] Clock& clock() const { return clock_; }
  [[nodiscard]] Monitor& monitor() const { return driver().monitor(); }

  // Writes for the script, at the cost of a log line.
  void print(int descriptor, std::string_view text);

  // For whatever the real host would have done otherwise. The line is that of the script's running code, if there is
  // any, and else `markup_line`.
  void note_gap(GapKind kind, std::string what, std::string advice = {}, std::string markup_line = {});
  [[nodiscard]] const std::vector<Gap>& gaps() const { return gaps_; }
  std::vector<Gap> take_gaps() { return std::move(gaps_); }

  // For the test runners. Each test is a section of the run, with a time limit of its own.
  void begin_test_section();
  TestLog& tests() { return tests_; }
  // Hears of each section as it begins, and may stop the run.
  void on_test_section(std::function<void(std::uint32_t)> listener) { section_listener_ = std::move(listener); }
  // Whether work that the script has started is still to come back.
  [[nodiscard]] virtual bool has_unfinished_work() { return driver().has_work_in_flight(); }

  // QuickJS calls this at fixed counts of operations. Says whether script must stop.
  bool on_interrupt();
  [[nodiscard]] bool is_out_of_time() const { return out_of_time_; }
  void restart_time_limit() { time_taken_ = {}; }

  void note_stopped_at(std::string line) {
    if (stopped_at_.empty()) stopped_at_ = std::move(line);
  }
  [[nodiscard]] const std::string& stopped_at() const { return stopped_at_; }

 private:
  Surroundings surroundings_;
  Clock& clock_;
  ProcessorTime time_taken_;
  bool out_of_time_ = false;
  std::uint64_t operations_ = 0;
  std::uint64_t operations_before_step_ = 0;
  std::uint64_t step_at_last_interrupt_ = 0;

  bool is_free_ = false;
  bool next_batch_is_free_ = false;
  std::uint64_t waivable_charges_ = 0;
  std::function<bool(Realm&, std::uint64_t)> waives_;

  std::string stopped_at_;
  std::function<void(std::uint32_t)> section_listener_;
  TestLog tests_;
  std::vector<Gap> gaps_;
};

}  // namespace phaseloop::js
