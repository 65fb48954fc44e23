#pragma once

#include <string>
#include <string_view>

namespace phaseloop::js {

// Where a script's standard output (1) and standard error (2) go.
class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void write(int descriptor, std::string_view text) = 0;
  [[nodiscard]] virtual bool is_terminal(int /*descriptor*/) const { return false; }
};

// The process's own descriptors, unbuffered, so that no end of the process can lose output. A closed
// pipe ends the process as it would any filter.
class ProcessOutput final : public Output {
 public:
  // `on_failure` is given the errno of any other failed write to standard output.
  explicit ProcessOutput(void (*on_failure)(int error_number)) : on_failure_(on_failure) {}

  void write(int descriptor, std::string_view text) override;
  [[nodiscard]] bool is_terminal(int descriptor) const override;

 private:
  void (*on_failure_)(int);
};

}  // namespace phaseloop::js
