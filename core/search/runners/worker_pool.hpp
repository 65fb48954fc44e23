#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phaseloop {

// Forked processes that answer questions. Runs go to processes, not threads, because the working
// directory, the environment and a crash all belong to a whole process.
class WorkerPool {
 public:
  // Called in a worker. If it throws, that counts as a crash.
  using Answerer = std::function<std::string(std::string_view question)>;

  // A worker's line to its parent.
  class Channel {
   public:
    Channel(int socket, std::chrono::duration<double> patience) : socket_(socket), patience_(patience) {}
    // Ends the process when the parent has gone.
    [[nodiscard]] std::string next_question() const;
    void answer(const std::string& bytes) const;
    // Starts the watchdog, which runs until the answer is given. A fork must call this again.
    void limit_lifetime() const;

   private:
    int socket_;
    [[maybe_unused]] std::chrono::duration<double> patience_;
  };
  // A worker's whole life, for one that answers from the middle of something.
  struct Server {
    std::function<void(const Channel&)> serve;
  };

  struct Answer {
    enum class Status : std::uint8_t { unanswered, answered, stuck, crashed };
    Status status = Status::unanswered;
    // The answer, or what a stuck run had written to standard output.
    std::string bytes;
    // What a stuck run had written to standard error.
    std::string errors;
  };

  // A worker is forked when first needed, and ends if one question takes more than `patience` of its time.
  WorkerPool(Answerer answerer, unsigned size, std::chrono::duration<double> patience);
  WorkerPool(Server server, unsigned size, std::chrono::duration<double> patience);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // An answer for each question, in their order. Once `give_up` says so, the rest stay unanswered.
  std::vector<Answer> ask(std::span<const std::string> questions, const std::function<bool()>& give_up = {});

 private:
  class Worker;

  Worker* least_busy();

  Server server_;
  unsigned size_;
  std::chrono::duration<double> patience_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

// Whether a worker can be copied in the middle of a run. If not, it makes each trial's whole run itself.
bool can_fork_trials();
// Returns true in the fork, and false in the worker once the fork has answered.
bool fork_trial(const WorkerPool::Channel& channel);

}  // namespace phaseloop
