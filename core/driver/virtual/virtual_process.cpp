#include "core/driver/virtual/virtual_process.hpp"

#include <utility>

namespace phaseloop {

Process::Usage VirtualProcess::usage(const std::function<std::size_t()>& /*measure_heap*/) {
  return {.resident_bytes = std::size_t{40} << 20U,
          .heap_bytes = std::size_t{4} << 20U,
          .user_time = driver_.clock().stamp()};
}

Status VirtualProcess::fill_randomly(std::span<char> bytes) {
  if (!generator_) generator_.emplace();
  const std::uint64_t seed = driver_.seed_for_draw();
  if (std::exchange(seed_, seed) != seed) generator_->seed(seed);
  for (char& byte : bytes) byte = static_cast<char>((*generator_)());
  return 0;
}

// Its time is charged whether or not it is done, so the runs of one process can share their results.
Result<std::string> VirtualProcess::compute(const std::vector<std::string>& inputs,
                                            const std::function<Result<std::string>()>& work) {
  thread_local std::map<std::vector<std::string>, Result<std::string>> known;
  const auto found = known.find(inputs);
  return found != known.end() ? found->second : known[inputs] = work();
}

void VirtualProcess::watch_signal(int number, Action arrived) {
  watches_[number] = arrived ? std::make_shared<Action>(std::move(arrived)) : nullptr;
}

Result<Process::Delivery> VirtualProcess::send_signal(int process, int number) {
  if (process != id()) return Delivery::out_of_reach;
  if (!watches_[number]) return Delivery::unheard;
  if (!wakeup_) {
    wakeup_ = driver_.open_wakeup([this] { deliver_signals(); });
    wakeup_->set_referenced(false);
  }
  raised_.push_back(number);
  wakeup_->signal();
  return Delivery::sent;
}

void VirtualProcess::deliver_signals() {
  for (const int number : std::exchange(raised_, {})) {
    // A copy, since the listener may remove itself.
    if (const std::shared_ptr<Action> arrived = watches_[number]) (*arrived)();
  }
}

void VirtualProcess::drop_work() {
  watches_.clear();
  wakeup_.reset();
}

}  // namespace phaseloop
