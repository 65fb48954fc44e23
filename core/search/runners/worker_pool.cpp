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
#include <system_error>
#include <utility>

#include "core/loop/run_in_progress.hpp"
#include "core/search/runners/watchdog.hpp"

namespace phaseloop {
namespace {

using Answer = WorkerPool::Answer;

// With a few questions queued, a worker never waits for the next.
constexpr std::size_t questions_per_worker = 4;
constexpr int poll_interval_ms = 50;

struct MessageHead {
  Answer::Status status = Answer::Status::answered;
  std::size_t size = 0;
  std::size_t errors_size = 0;

  [[nodiscard]] std::string_view bytes() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }
};

bool send_exactly(int socket, std::string_view left) {
  while (!left.empty()) {
    const ssize_t sent = send(socket, left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    left.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
  return true;
}

bool send_message(int socket, const std::string& message) {
  return send_exactly(socket, std::string(MessageHead{.size = message.size()}.bytes()) + message);
}

// Runs in a signal handler, so it allocates nothing.
void send_output_so_far(int socket) {
  const Outcome* outcome = RunInProgress::outcome();
  const std::string_view out = outcome == nullptr ? std::string_view() : outcome->out;
  const std::string_view err = outcome == nullptr ? std::string_view() : outcome->err;
  const MessageHead head{.status = Answer::Status::stuck, .size = out.size(), .errors_size = err.size()};
  for (const std::string_view part : {head.bytes(), out, err}) send_exactly(socket, part);
}

bool receive_exactly(int socket, std::span<char> into) {
  while (!into.empty()) {
    const ssize_t received = recv(socket, into.data(), into.size(), MSG_WAITALL);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    into = into.subspan(static_cast<std::size_t>(std::max<ssize_t>(received, 0)));
  }
  return true;
}

Answer receive_message(int socket) {
  MessageHead head;
  if (!receive_exactly(socket, {reinterpret_cast<char*>(&head), sizeof head}))
    return {.status = Answer::Status::crashed};
  Answer answer{
      .status = head.status, .bytes = std::string(head.size, '\0'), .errors = std::string(head.errors_size, '\0')};
  const bool whole = receive_exactly(socket, answer.bytes) && receive_exactly(socket, answer.errors);
  return whole ? std::move(answer) : Answer{.status = Answer::Status::crashed};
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
  Answer question = receive_message(socket_);
  if (question.status != Answer::Status::answered) std::_Exit(0);
  limit_lifetime();
  return std::move(question.bytes);
}

void WorkerPool::Channel::answer(const std::string& bytes) const {
  watchdog::stop();
  if (!send_message(socket_, bytes)) std::_Exit(0);
}

void WorkerPool::Channel::limit_lifetime() const { watchdog::start(patience_, send_output_so_far, socket_); }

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
      live_as_worker(pool.server_, {ends[1], pool.patience_});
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

  // The indices of the questions that it has been sent.
  std::deque<std::size_t> asked;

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
      if (watched[index].revents == 0) continue;
      const Answer& answer = answers[worker.asked.front()] = receive_message(worker.socket());
      worker.asked.pop_front();
      --open;
      if (answer.status == Answer::Status::answered) continue;
      unsent.insert(unsent.begin(), worker.asked.begin(), worker.asked.end());
      workers_[index].reset();
    }
    std::erase(workers_, nullptr);
  }
  return answers;
}

}  // namespace phaseloop
