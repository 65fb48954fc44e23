#include "app/real/supervisor.hpp"

#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <fstream>
#include <future>
#include <iterator>

namespace phaseloop::app {

class Supervisor::Signals {
 public:
  Signals() {
    if (const int error = uv_loop_init(&loop_)) throw RealRunError(uv_strerror(error));
    loop_.data = &received_;
    const auto note = [](uv_signal_t* handle, int signal) { *static_cast<int*>(handle->loop->data) = signal; };
    for (std::size_t i = 0; i < ending_signals.size(); ++i) {
      uv_signal_init(&loop_, &handles_[i]);
      uv_signal_start(&handles_[i], note, ending_signals[i]);
    }
  }
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;

  ~Signals() {
    for (uv_signal_t& handle : handles_) uv_close(reinterpret_cast<uv_handle_t*>(&handle), nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  // 0 if there was none.
  int received() {
    uv_run(&loop_, UV_RUN_NOWAIT);
    return received_;
  }

 private:
  uv_loop_t loop_{};
  std::array<uv_signal_t, ending_signals.size()> handles_{};
  int received_ = 0;
};

Supervisor::Supervisor() : signals_(std::make_unique<Signals>()) {
  earlier_children_ = orphans();
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

Supervisor::~Supervisor() = default;

// The main thread adopts them, while each job is the child of a thread of its own.
std::vector<int> Supervisor::orphans() const {
  std::ifstream list("/proc/self/task/" + std::to_string(getpid()) + "/children");
  std::vector<int> children{std::istream_iterator<int>(list), std::istream_iterator<int>()};
  std::erase_if(children, [this](int child) { return std::ranges::contains(earlier_children_, child); });
  return children;
}

void Supervisor::end_orphans() const {
  for (bool ended_some = true; ended_some;) {
    ended_some = false;
    for (const int orphan : orphans()) {
      if (kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) == orphan) ended_some = true;
    }
  }
}

std::vector<Supervisor::Finished> Supervisor::run(std::span<const Job> jobs, const std::function<void()>& meanwhile) {
  using std::chrono::milliseconds, std::chrono::steady_clock;
  if (const int signal = signals_->received()) throw Interrupted{signal};
  std::vector<std::future<Finished>> running;
  for (const Job& job : jobs) {
    running.push_back(std::async(std::launch::async, [&job] {
      const auto start = steady_clock::now();
      ProcessResult result = run_process(job.invocation, job.limit);
      return Finished{.result = std::move(result),
                      .duration = std::chrono::ceil<milliseconds>(steady_clock::now() - start)};
    }));
  }
  for (const auto& job : running) {
    while (job.wait_for(milliseconds(10)) != std::future_status::ready) {
      // A test may wait for a process to be gone, which a zombie is not.
      for (const int orphan : orphans()) waitpid(orphan, nullptr, WNOHANG);
      // Again, for a job that was not listening yet.
      if (const int signal = signals_->received()) std::raise(signal);
      if (meanwhile) meanwhile();
    }
  }
  const int signal = signals_->received();
  if (signal != 0 || !jobs.front().invocation.in_foreground) end_orphans();
  if (signal != 0) throw Interrupted{signal};

  std::vector<Finished> finished;
  finished.reserve(running.size());
  for (auto& job : running) finished.push_back(job.get());
  return finished;
}

}  // namespace phaseloop::app
