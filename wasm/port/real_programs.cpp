// The programs that `hunt` and `verify` run.
#include <csignal>
#include <deque>
#include <utility>

#include "app/real/supervisor.hpp"
#include "wasm/port/host_child.hpp"

namespace phaseloop::app {
namespace {

using std::chrono::milliseconds, std::chrono::steady_clock;

constexpr Millis round_of_looks = 10;

// While one lives, a signal to end is only noted.
class NotedSignals {
 public:
  NotedSignals() {
    for (std::size_t index = 0; index < ending_signals.size(); ++index) {
      outer_.at(index) = std::signal(ending_signals.at(index), [](int signal) { received = signal; });
    }
  }
  NotedSignals(const NotedSignals&) = delete;
  NotedSignals& operator=(const NotedSignals&) = delete;
  ~NotedSignals() {
    for (std::size_t index = 0; index < ending_signals.size(); ++index) {
      std::signal(ending_signals.at(index), outer_.at(index));
    }
  }

  static inline int received = 0;

 private:
  std::array<void (*)(int), ending_signals.size()> outer_{};
};

class RunningProgram {
 public:
  RunningProgram(const Invocation& invocation, milliseconds limit, OutputWatcher watcher = {})
      : limit_(limit), watcher_(std::move(watcher)), in_foreground_(invocation.in_foreground) {
    constexpr int piped = ChildCommand::piped;
    auto started = wasm::HostChild::start(
        {.file = invocation.arguments.front(),
         .arguments = invocation.arguments,
         .environment = invocation.environment,
         .descriptors = in_foreground_ ? std::vector{0, 1, 2} : std::vector{ChildCommand::ignored, piped, piped},
         .detached = !in_foreground_},
        wasm::HostChild::Environment::on_top_of_ours);
    if (!started) {
      throw RealRunError("cannot start " + invocation.arguments.front() + ": " + uv_strerror(started.error()));
    }
    child_ = std::move(*started);
  }

  // Gives the program so long to get on. Says whether it is over.
  bool look(Millis patience) {
    if (child_) finish_if_over(child_->wait(patience, max_process_output) == 0);
    return !child_;
  }

  void pass_on(int signal) const {
    if (!child_ || !in_foreground_) return;
    child_->process().kill(signal);
    child_->wait(parting_milliseconds, max_process_output);
  }

  Supervisor::Finished finished;

 private:
  void finish_if_over(bool has_ended) {
    using End = ProcessResult::End;
    const Progress progress = take_output();
    const auto now = steady_clock::now();
    const std::optional<ChildExit>& exit = child_->exit();
    if (exit && !std::exchange(has_exited_, true)) {
      limit_ = milliseconds(parting_milliseconds);
      limit_began_ = now;
    }
    if (progress == Progress::some) limit_began_ = now;

    ProcessResult& result = finished.result;
    const bool is_flooded = std::max(result.out.size(), result.err.size()) > max_process_output;
    const bool is_late = std::chrono::floor<milliseconds>(now - limit_began_) >= limit_;
    if (!has_ended && !is_flooded && !is_late && progress != Progress::done) return;
    if (exit) {
      result.end = exit->signal != 0 ? End::crashed : End::exited;
      result.code = exit->signal != 0 ? exit->signal : static_cast<int>(exit->code);
    } else if (progress == Progress::done) {
      result.end = End::dismissed;
    } else {
      result.end = is_flooded ? End::flooded : End::timed_out;
    }
    finished.duration = std::chrono::ceil<milliseconds>(now - began_);
    child_.reset();
  }

  Progress take_output() {
    const std::string out = child_->take_output(1);
    const std::string err = child_->take_output(2);
    finished.result.out += out;
    finished.result.err += err;
    return watcher_ && !(out.empty() && err.empty()) ? watcher_(finished.result) : Progress::none;
  }

  steady_clock::time_point began_ = steady_clock::now();
  steady_clock::time_point limit_began_ = began_;
  milliseconds limit_;
  OutputWatcher watcher_;
  bool in_foreground_;
  bool has_exited_ = false;
  std::unique_ptr<wasm::HostChild> child_;
};

void see_to_the_end(std::deque<RunningProgram>& programs, const std::function<void()>& meanwhile) {
  for (bool all_over = false; !all_over;) {
    all_over = true;
    for (RunningProgram& program : programs) {
      // Only the first that is still running is waited for.
      all_over = program.look(all_over ? round_of_looks : 0) && all_over;
    }
    if (const int signal = NotedSignals::received) {
      for (const RunningProgram& program : programs) program.pass_on(signal);
      throw Interrupted{signal};
    }
    if (meanwhile) meanwhile();
  }
}

}  // namespace

ProcessResult run_process(const Invocation& invocation, milliseconds limit, const OutputWatcher& watcher) {
  const NotedSignals noted;
  std::deque<RunningProgram> programs;
  programs.emplace_back(invocation, limit, watcher);
  see_to_the_end(programs, {});
  return std::move(programs.front().finished.result);
}

class Supervisor::Signals : NotedSignals {};

Supervisor::Supervisor() : signals_(std::make_unique<Signals>()) {}

Supervisor::~Supervisor() = default;

std::vector<Supervisor::Finished> Supervisor::run(std::span<const Job> jobs, const std::function<void()>& meanwhile) {
  std::deque<RunningProgram> programs;
  for (const Job& job : jobs) programs.emplace_back(job.invocation, job.limit);
  see_to_the_end(programs, meanwhile);
  std::vector<Finished> finished;
  finished.reserve(programs.size());
  for (RunningProgram& program : programs) finished.push_back(std::move(program.finished));
  return finished;
}

}  // namespace phaseloop::app
