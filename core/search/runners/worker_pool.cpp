#include "core/search/runners/worker_pool.hpp"

#include <uv.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "core/search/runners/worker_process.hpp"

namespace phaseloop {
namespace {

// With a few questions queued, a worker never waits for the next.
constexpr std::size_t questions_per_worker = 4;
constexpr std::chrono::milliseconds poll_interval{50};

WorkerPool::Server answering_with(WorkerPool::Answerer answerer) {
  return {[answerer = std::move(answerer)](const WorkerPool::Channel& channel) {
    while (true) channel.answer(answerer(channel.next_question()));
  }};
}

}  // namespace

class WorkerPool::Worker : public WorkerProcess {
 public:
  using WorkerProcess::WorkerProcess;

  // The indices of the questions that it has been sent.
  std::deque<std::size_t> asked;
};

WorkerPool::WorkerPool(Answerer answerer, unsigned size, std::chrono::duration<double> patience)
    : WorkerPool(answering_with(std::move(answerer)), size, patience) {}

WorkerPool::WorkerPool(Server server, unsigned size, std::chrono::duration<double> patience)
    : server_(std::move(server)), size_(size == 0 ? uv_available_parallelism() : size), patience_(patience) {}

WorkerPool::~WorkerPool() = default;

WorkerPool::Worker* WorkerPool::least_busy() {
  const auto least = std::ranges::min_element(workers_, {}, [](const auto& worker) { return worker->asked.size(); });
  if (workers_.size() < size_ && (workers_.empty() || !(*least)->asked.empty())) {
    std::vector<const WorkerProcess*> others;
    for (const auto& other : workers_) others.push_back(other.get());
    return workers_.emplace_back(std::make_unique<Worker>(server_, patience_, others)).get();
  }
  return (*least)->asked.size() < questions_per_worker ? least->get() : nullptr;
}

std::vector<WorkerPool::Answer> WorkerPool::ask(std::span<const std::string> questions,
                                                const std::function<bool()>& give_up) {
  std::vector<Answer> answers(questions.size());
  std::deque<std::size_t> unsent(questions.size());
  std::iota(unsent.begin(), unsent.end(), 0);

  for (std::size_t open = questions.size(); open > 0;) {
    if (give_up && give_up()) {
      std::erase_if(workers_, [](const auto& worker) { return !worker->asked.empty(); });
      break;
    }
    for (Worker* worker = nullptr; !unsent.empty() && (worker = least_busy()) != nullptr; unsent.pop_front()) {
      worker->asked.push_back(unsent.front());
      worker->send(questions[unsent.front()]);
    }

    std::vector<const WorkerProcess*> busy;
    for (const auto& worker : workers_) {
      if (!worker->asked.empty()) busy.push_back(worker.get());
    }
    const std::vector<const WorkerProcess*> ready = WorkerProcess::wait_for_any(busy, poll_interval);

    for (auto& owner : workers_) {
      Worker& worker = *owner;
      if (!std::ranges::contains(ready, &worker)) continue;
      const Answer& answer = answers[worker.asked.front()] = worker.receive();
      worker.asked.pop_front();
      --open;
      if (answer.status == Answer::Status::answered) continue;
      unsent.insert(unsent.begin(), worker.asked.begin(), worker.asked.end());
      owner.reset();
    }
    std::erase(workers_, nullptr);
  }
  return answers;
}

}  // namespace phaseloop
