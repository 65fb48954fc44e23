// Workers as forks, each with a socket to its parent.
#include "core/search/runners/worker_process.hpp"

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
#include <system_error>
#include <utility>

#include "core/loop/run_in_progress.hpp"
#include "core/search/runners/watchdog.hpp"

namespace phaseloop {
namespace {

using Answer = WorkerPool::Answer;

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

bool can_fork_trials() { return true; }

bool fork_trial(const WorkerPool::Channel& channel) {
  watchdog::stop();
  const pid_t trial = fork();
  if (trial == 0) {
    channel.limit_lifetime();
    return true;
  }
  int status = -1;
  while (trial > 0 && waitpid(trial, &status, 0) < 0 && errno == EINTR) {
  }
  // The pool takes the end of this worker for the trial's crash, and starts another.
  if (status != 0) std::_Exit(1);
  return false;
}

WorkerProcess::WorkerProcess(const WorkerPool::Server& server, std::chrono::duration<double> patience,
                             std::span<const WorkerProcess* const> others) {
  std::array<uv_os_sock_t, 2> ends{};
  if (const int status = uv_socketpair(SOCK_STREAM, 0, ends.data(), 0, 0); status < 0) {
    throw std::system_error(-status, std::generic_category(), "cannot start a worker");
  }
  id_ = fork();
  if (id_ == 0) {
    ::close(ends[0]);
    for (const WorkerProcess* other : others) ::close(other->socket_);
    live_as_worker(server, {ends[1], patience});
  }
  const int error = errno;
  ::close(ends[1]);
  socket_ = ends[0];
  if (id_ > 0) return;
  ::close(socket_);
  throw std::system_error(error, std::generic_category(), "cannot start a worker");
}

WorkerProcess::~WorkerProcess() {
  kill(id_, SIGKILL);
  ::close(socket_);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void WorkerProcess::send(const std::string& question) const { send_message(socket_, question); }

Answer WorkerProcess::receive() const { return receive_message(socket_); }

std::vector<const WorkerProcess*> WorkerProcess::wait_for_any(std::span<const WorkerProcess* const> workers,
                                                              std::chrono::milliseconds limit) {
  std::vector<pollfd> watched;
  for (const WorkerProcess* worker : workers) watched.push_back({.fd = worker->socket_, .events = POLLIN});
  ::poll(watched.data(), watched.size(), static_cast<int>(limit.count()));
  std::vector<const WorkerProcess*> ready;
  for (std::size_t index = 0; index < workers.size(); ++index) {
    if (watched[index].revents != 0) ready.push_back(workers[index]);
  }
  return ready;
}

}  // namespace phaseloop
