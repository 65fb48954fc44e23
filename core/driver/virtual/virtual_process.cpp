#include "core/driver/virtual/virtual_process.hpp"

#include <utility>

#include "core/driver/virtual/virtual_driver.hpp"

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
  driver_.raise_signal([this, number] {
    // A copy, since the listener may remove itself.
    if (const std::shared_ptr<Action> arrived = watches_[number]) (*arrived)();
  });
  return Delivery::sent;
}

Process::Input VirtualProcess::input() const {
  if (!input_.bytes) return Input::none;
  return input_.is_file ? Input::file : Input::stream;
}

void VirtualProcess::await_input(InputReader reader) {
  take_reader();
  if (!reader) return;
  reader_ = std::move(reader);
  driver_.hold_loop();
  if (!std::exchange(input_expected_, true)) driver_.expect({.done = [this] { read_input(); }, .referenced = false});
}

// From descriptor 0, which the script can also read as a file.
void VirtualProcess::read_input() {
  std::string bytes(std::size_t{64} << 10U, '\0');
  while (InputReader reader = take_reader()) {
    const std::size_t count = driver_.files().read(0, bytes, FileSystem::current_position).value_or(0);
    reader({bytes.data(), count});
    if (count == bytes.size()) continue;
    // libuv goes straight on to the end if the writer has closed the pipe by now.
    if (!reader_ || driver_.chooser().choose_among(PointKind::input_end, 2) == 1) break;
  }
  input_expected_ = false;
  await_input(take_reader());
}

Process::InputReader VirtualProcess::take_reader() {
  if (reader_) driver_.release_loop();
  return std::exchange(reader_, nullptr);
}

void VirtualProcess::drop_work() {
  watches_.clear();
  take_reader();
}

}  // namespace phaseloop
