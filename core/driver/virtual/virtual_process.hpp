#pragma once

#include <map>
#include <memory>
#include <optional>
#include <random>

#include "core/driver/driver.hpp"
#include "core/driver/process.hpp"

namespace phaseloop {

class VirtualDriver;

// The same process in every run: figures that differed would make each run of a search an outcome of its own. Only its
// own signals reach it.
class VirtualProcess final : public Process {
 public:
  VirtualProcess(VirtualDriver& driver, const SavedInput& input) : driver_(driver), input_(input) {}

  [[nodiscard]] int id() const override { return 4242; }
  [[nodiscard]] int parent_id() const override { return 4241; }
  Usage usage(const std::function<std::size_t()>& measure_heap) override;
  Status fill_randomly(std::span<char> bytes) override;
  Result<std::string> compute(const std::vector<std::string>& inputs,
                              const std::function<Result<std::string>()>& work) override;
  [[nodiscard]] Input input() const override;
  void await_input(InputReader reader) override;
  void watch_signal(int number, Action arrived) override;
  Result<Delivery> send_signal(int process, int number) override;

  void drop_work();

 private:
  void read_input();
  InputReader take_reader();

  VirtualDriver& driver_;
  const SavedInput& input_;
  InputReader reader_;
  bool input_expected_ = false;
  std::optional<std::mt19937> generator_;
  std::uint64_t seed_ = 0;
  std::map<int, std::shared_ptr<Action>> watches_;
};

}  // namespace phaseloop
