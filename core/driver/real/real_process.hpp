#pragma once

#include <map>
#include <memory>

#include "core/driver/process.hpp"
#include "core/loop/uv_handle.hpp"

namespace phaseloop {

class RealProcess final : public Process {
 public:
  explicit RealProcess(uv_loop_t* loop) : loop_(loop) {}

  [[nodiscard]] int id() const override { return uv_os_getpid(); }
  [[nodiscard]] int parent_id() const override { return uv_os_getppid(); }
  Usage usage(const std::function<std::size_t()>& measure_heap) override;
  Status fill_randomly(std::span<char> bytes) override {
    return uv_random(nullptr, nullptr, bytes.data(), bytes.size(), 0, nullptr);
  }
  Result<std::string> compute(const std::vector<std::string>& /*inputs*/,
                              const std::function<Result<std::string>()>& work) override {
    return work();
  }
  [[nodiscard]] Input input() const override;
  void await_input(InputReader reader) override;
  void watch_signal(int number, Action arrived) override;
  Result<Delivery> send_signal(int process, int number) override;

  void drop_work();

 private:
  struct Watch {
    OwnedHandle<uv_signal_t> handle;
    std::shared_ptr<Action> arrived;
  };

  void read_input();

  uv_loop_t* loop_;
  OwnedHandle<uv_poll_t> input_handle_;
  InputReader reader_;
  std::map<int, Watch> watches_;
};

}  // namespace phaseloop
