#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/trace/recording.hpp"

namespace phaseloop::trace {

// The package that `file` belongs to; empty for the user's own files.
std::string_view package_of(std::string_view file);

// The code that is running at some moment.
struct Caller {
  // Without the frames of built-ins.
  Stack stack;
  // Built-in code is running, on top of `stack`.
  bool in_built_in = false;
};

// What a recorder needs from the language whose run it records.
class CodeProbe {
 public:
  CodeProbe() = default;
  CodeProbe(const CodeProbe&) = delete;
  CodeProbe& operator=(const CodeProbe&) = delete;
  virtual ~CodeProbe() = default;

  virtual Caller caller() = 0;
  // An engine queues jobs unseen. Those that it has queued since the last call were queued just before `position`.
  virtual void mark_jobs(const Position& position) = 0;
};

}  // namespace phaseloop::trace
