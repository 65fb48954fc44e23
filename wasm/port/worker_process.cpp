// Workers as threads of the host, each with an instance whose memory starts as a copy of this one's. Where the host has
// no threads that can be waited for, as in a browser, the one worker is this instance itself.
#include "core/search/runners/worker_process.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>

#include "core/loop/run_in_progress.hpp"
#include "wasm/port/host_call.hpp"
#include "wasm/port/imports.hpp"

namespace phaseloop {
namespace {

using Answer = WorkerPool::Answer;
using wasm::ask_host;

// What a Channel has for a socket in a thread.
constexpr int line_to_parent = -1;

struct WorkerInPlace {
  const WorkerPool::Server* server = nullptr;
  std::deque<std::string> questions;
  std::deque<Answer> answers;
};

std::map<int, WorkerInPlace>& workers_in_place() {
  static std::map<int, WorkerInPlace> by_id;
  return by_id;
}

// Leaves a server, which would otherwise wait for ever. It is thrown between two runs, so it crosses no library.
struct OutOfQuestions {};

void answer_in_place(int id) {
  WorkerInPlace& worker = workers_in_place().at(id);
  try {
    worker.server->serve({id, {}});
  } catch (const OutOfQuestions&) {
    return;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "phaseloop: a worker failed: %s\n", error.what());
  }
  worker.answers.push_back({.status = Answer::Status::crashed});
}

std::uintptr_t address_of(const void* place) { return reinterpret_cast<std::uintptr_t>(place); }

}  // namespace

// The host calls this in the copy.
extern "C" void live_as_worker(const WorkerPool::Server* server) {
  RunInProgress::on_print = [](int descriptor, std::string_view text) {
    host_note_print(descriptor, text.data(), text.size());
  };
  try {
    server->serve({line_to_parent, {}});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "phaseloop: a worker failed: %s\n", error.what());
  }
}

std::string WorkerPool::Channel::next_question() const {
  if (socket_ == line_to_parent) return std::move(ask_host("worker.nextQuestion").front());
  std::deque<std::string>& questions = workers_in_place().at(socket_).questions;
  if (questions.empty()) throw OutOfQuestions{};
  std::string question = std::move(questions.front());
  questions.pop_front();
  return question;
}

void WorkerPool::Channel::answer(const std::string& bytes) const {
  if (socket_ == line_to_parent) {
    ask_host("worker.answer", bytes);
  } else {
    workers_in_place().at(socket_).answers.push_back({.status = Answer::Status::answered, .bytes = bytes});
  }
}

// The parent keeps watch.
void WorkerPool::Channel::limit_lifetime() const {}

// The call stack of WebAssembly is not in its memory, so a copy can only begin with a new call.
bool can_fork_trials() { return false; }

bool fork_trial(const WorkerPool::Channel& /*channel*/) { std::abort(); }

WorkerProcess::WorkerProcess(const WorkerPool::Server& server, std::chrono::duration<double> patience,
                             std::span<const WorkerProcess* const> /*others*/) {
  static int last_id = 0;
  id_ = ++last_id;
  if (ask_host("workers.start", id_, address_of(&server), address_of(sbrk(0)), patience.count()).empty()) {
    workers_in_place()[id_].server = &server;
  }
}

WorkerProcess::~WorkerProcess() {
  if (workers_in_place().erase(id_) == 0) ask_host("workers.end", id_);
}

void WorkerProcess::send(const std::string& question) const {
  if (workers_in_place().contains(id_)) {
    workers_in_place().at(id_).questions.push_back(question);
  } else {
    ask_host("workers.send", id_, question);
  }
}

Answer WorkerProcess::receive() const {
  if (workers_in_place().contains(id_)) {
    std::deque<Answer>& answers = workers_in_place().at(id_).answers;
    Answer answer = std::move(answers.front());
    answers.pop_front();
    return answer;
  }
  wasm::Words reply = ask_host("workers.receive", id_);
  if (reply.front() == "crashed") return {.status = Answer::Status::crashed};
  return {.status = reply.front() == "stuck" ? Answer::Status::stuck : Answer::Status::answered,
          .bytes = std::move(reply.at(1)),
          .errors = std::move(reply.at(2))};
}

std::vector<const WorkerProcess*> WorkerProcess::wait_for_any(std::span<const WorkerProcess* const> workers,
                                                              std::chrono::milliseconds limit) {
  if (const WorkerProcess* first = workers.front(); workers_in_place().contains(first->id_)) {
    if (workers_in_place().at(first->id_).answers.empty()) answer_in_place(first->id_);
    return {first};
  }
  const wasm::Words ids = ask_host("workers.wait", limit.count());
  std::vector<const WorkerProcess*> ready;
  for (const WorkerProcess* worker : workers) {
    if (std::ranges::contains(ids, std::to_string(worker->id_))) ready.push_back(worker);
  }
  return ready;
}

}  // namespace phaseloop
