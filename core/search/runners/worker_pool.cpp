#include "core/search/runners/worker_pool.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <numeric>
#include <optional>
#include <system_error>
#include <utility>

#include "core/search/runners/wire.hpp"

namespace phaseloop {
namespace {

using SteadyClock = std::chrono::steady_clock;

// With a few questions queued, a worker never waits for the next.
constexpr std::size_t questions_per_worker = 4;
constexpr int poll_interval_ms = 50;

bool send_message(int socket, const std::string& message) {
  const std::string framed = to_wire(message);
  for (std::string_view left = framed; !left.empty();) {
    const ssize_t sent = send(socket, left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    left.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
  return true;
}

bool receive_exactly(int socket, std::span<char> into) {
  while (!into.empty()) {
    const ssize_t received = recv(socket, into.data(), into.size(), MSG_WAITALL);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    into = into.subspan(static_cast<std::size_t>(std::max<ssize_t>(received, 0)));
  }
  return true;
}

std::optional<std::string> receive_message(int socket) {
  std::size_t size = 0;
  if (!receive_exactly(socket, {reinterpret_cast<char*>(&size), sizeof size})) return std::nullopt;
  std::string message(size, '\0');
  return receive_exactly(socket, message) ? std::optional(std::move(message)) : std::nullopt;
}

[[noreturn]] void live_as_worker(const WorkerPool::Server& server, const WorkerPool::Channel& channel) {
  // Ctrl-C is for the parent, which then ends its workers.
  std::signal(SIGINT, SIG_IGN);
  try {
    server.serve(channel);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "phaseloop: a worker failed: %s\n", error.what());
  }
  std::_Exit(0);
}

WorkerPool::Server answering_with(WorkerPool::Answerer answerer) {
  return {[answerer = std::move(answerer)](const WorkerPool::Channel& channel) {
    while (true) channel.answer(answerer(channel.next_question()));
  }};
}

}  // namespace

std::string WorkerPool::Channel::next_question() const {
  alarm(0);
  std::optional<std::string> question = receive_message(socket_);
  if (!question) std::_Exit(0);
  limit_lifetime();
  return std::move(*question);
}

void WorkerPool::Channel::answer(const std::string& bytes) const {
  if (!send_message(socket_, bytes)) std::_Exit(0);
}

void WorkerPool::Channel::limit_lifetime() const { alarm(lifetime_seconds_); }

class WorkerPool::Worker {
 public:
  explicit Worker(const WorkerPool& pool) {
    std::array<uv_os_sock_t, 2> ends{};
    if (const int status = uv_socketpair(SOCK_STREAM, 0, ends.data(), 0, 0); status < 0) {
      throw std::system_error(-status, std::generic_category(), "cannot start a worker");
    }
    process_ = fork();
    if (process_ == 0) {
      ::close(ends[0]);
      for (const auto& other : pool.workers_) ::close(other->socket());
      live_as_worker(pool.server_, {ends[1], static_cast<unsigned>(std::min(pool.patience_.count() + 5, 1e9))});
    }
    const int error = errno;
    ::close(ends[1]);
    socket_ = ends[0];
    if (process_ > 0) return;
    ::close(socket_);
    throw std::system_error(error, std::generic_category(), "cannot start a worker");
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    kill(process_, SIGKILL);
    ::close(socket_);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  [[nodiscard]] int socket() const { return socket_; }

  // The indices of the questions that it has been sent, and when it began on the first.
  std::deque<std::size_t> asked;
  SteadyClock::time_point busy_since;

 private:
  pid_t process_ = -1;
  int socket_ = -1;
};

WorkerPool::WorkerPool(Answerer answerer, unsigned size, std::chrono::duration<double> patience)
    : WorkerPool(answering_with(std::move(answerer)), size, patience) {}

WorkerPool::WorkerPool(Server server, unsigned size, std::chrono::duration<double> patience)
    : server_(std::move(server)), size_(size == 0 ? uv_available_parallelism() : size), patience_(patience) {}

WorkerPool::~WorkerPool() = default;

WorkerPool::Worker* WorkerPool::least_busy() {
  const auto least = std::ranges::min_element(workers_, {}, [](const auto& worker) { return worker->asked.size(); });
  if (workers_.size() < size_ && (workers_.empty() || !(*least)->asked.empty())) {
    return workers_.emplace_back(std::make_unique<Worker>(*this)).get();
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
      if (worker->asked.empty()) worker->busy_since = SteadyClock::now();
      worker->asked.push_back(unsent.front());
      // If the worker has died, reading from it says so.
      send_message(worker->socket(), questions[unsent.front()]);
    }

    std::vector<pollfd> watched;
    for (const auto& worker : workers_) {
      watched.push_back({.fd = worker->asked.empty() ? -1 : worker->socket(), .events = POLLIN});
    }
    ::poll(watched.data(), watched.size(), poll_interval_ms);

    for (std::size_t index = 0; index < workers_.size(); ++index) {
      Worker& worker = *workers_[index];
      const bool readable = watched[index].revents != 0;
      if (worker.asked.empty() || (!readable && SteadyClock::now() - worker.busy_since < patience_)) continue;
      Answer& answer = answers[worker.asked.front()];
      worker.asked.pop_front();
      worker.busy_since = SteadyClock::now();
      --open;
      if (auto message = readable ? receive_message(worker.socket()) : std::nullopt) {
        answer = {.status = Answer::Status::answered, .bytes = std::move(*message)};
        continue;
      }
      answer.status = readable ? Answer::Status::crashed : Answer::Status::stuck;
      unsent.insert(unsent.begin(), worker.asked.begin(), worker.asked.end());
      workers_[index].reset();
    }
    std::erase(workers_, nullptr);
  }
  return answers;
}

}  // namespace phaseloop
