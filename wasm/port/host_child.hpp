#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/driver/child.hpp"

namespace phaseloop::wasm {

// A process that the launcher has started for the engine. One that is `detached` ends with all that it has started.
class HostChild final : public CapturedChild, private Child {
 public:
  enum class Environment : std::uint8_t { as_given, on_top_of_ours };

  static Result<std::unique_ptr<HostChild>> start(const ChildCommand& command, Environment environment);
  HostChild(int id, const ChildCommand& command);
  ~HostChild() override;

  [[nodiscard]] Child& process() const override { return const_cast<HostChild&>(*this); }
  void send_input(std::string bytes) override;
  void end_input() override;
  Status wait(std::optional<Millis> timeout, std::size_t max_bytes) override;
  void close_pipes() override;
  std::string take_output(std::size_t descriptor) override;
  [[nodiscard]] const std::optional<ChildExit>& exit() const override { return exit_; }

 private:
  [[nodiscard]] int id() const override { return id_; }
  Status kill(int signal) override;
  void set_referenced(bool /*referenced*/) override {}

  void take_news(Millis patience);

  int id_;
  std::vector<std::string> output_;
  std::size_t bytes_collected_ = 0;
  bool has_open_output_ = true;
  std::optional<ChildExit> exit_;
};

}  // namespace phaseloop::wasm
