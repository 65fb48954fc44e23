// A traced run as plain data. app/viewer/trace_format.ts describes the same thing as JSON, field by field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/trace/rules.hpp"
#include "core/trace/sink.hpp"

namespace phaseloop::trace {

// Times are virtual milliseconds.
using Milliseconds = double;
using Index = std::optional<std::size_t>;

struct Place {
  std::string file;
  int line = 0;

  auto operator<=>(const Place&) const = default;
};

struct Frame {
  std::string name;
  Place place;

  auto operator<=>(const Frame&) const = default;
};

// Innermost frame first.
using Stack = std::vector<Frame>;

struct Source {
  std::string file;
  std::string text;
};

struct Work {
  StepKind kind = StepKind::script;
  std::string name;
  std::optional<Place> queued_at;
  Index queued_by;
  // The last queue that held it.
  std::string queue;
  std::optional<Milliseconds> due;
  std::optional<Lengthening> lengthened;
};

struct PhaseEntered {
  Phase phase = Phase::main;
  std::uint64_t iteration = 0;
  Milliseconds time = 0;
};

struct Queued {
  std::size_t work = 0;
  std::string queue;
  std::optional<Milliseconds> due;
  bool unref = false;
  Index stack;
  // Not known for a job.
  std::optional<Milliseconds> time;
};

struct Dropped {
  std::size_t work = 0;
  Index stack;
};

struct Printed {
  bool to_stderr = false;
  std::string text;
  Index stack;
  Milliseconds time = 0;
};

struct Waited {
  std::optional<Milliseconds> timeout;
  Milliseconds waited = 0;
  Rule rule = Rule::main_script;
  std::vector<std::string> alive;
  Milliseconds time = 0;
};

struct Painted {
  std::vector<std::string> changes;
  Milliseconds time = 0;
};

struct Noted {
  std::string text;
  std::optional<Rule> rule;
};

using Event = std::variant<PhaseEntered, Queued, Dropped, Printed, Waited, Painted, Noted>;

// Most events are the phases that a loop passes through between two steps. These take a fifth of the memory as bytes.
struct PackedEvents {
  std::string bytes;
};

PackedEvents pack(const std::vector<Event>& events);
std::vector<Event> unpack(const PackedEvents& events);

inline constexpr std::string_view built_in = "built-in";
// How the names begin of the jobs that an `import()` takes, and of the one that runs the entry module.
inline constexpr std::string_view import_job = "import";
inline constexpr std::string_view module_job = "the module ";

struct Step {
  std::uint64_t iteration = 0;
  Phase phase = Phase::main;
  StepKind kind = StepKind::script;
  std::string name;
  std::optional<Place> queued_at;
  Rule rule = Rule::main_script;
  std::string out;
  std::string err;
  Milliseconds time = 0;
  Index work;
  std::optional<Place> starts_at;
  // A package's name or `built_in`; empty if it ran the user's own code or printed something.
  std::string inside;
  PackedEvents before;
  std::vector<Event> during;
};

// The gap before one of a step's events, or after the last.
struct Position {
  std::size_t step = 0;
  std::size_t event = 0;

  auto operator<=>(const Position&) const = default;
};

struct Error {
  std::string message;
  Place at;
  // The step in which it was reported, and how many times that step had printed by then.
  std::size_t step = 0;
  std::size_t prints_before = 0;
};

// Work of the user's that was still waiting at the end.
struct Left {
  std::size_t work = 0;
  bool referenced = true;
};

// How much of a run a recording holds.
struct Bounds {
  std::size_t steps = 100'000;
  // Reckoned from what it holds, so that a trace is cut at the same place on any machine.
  std::size_t bytes = std::size_t{160} << 20U;
  // Of a run that a limit stops, keep only enough to show what repeats.
  bool abridge_endless = false;
};

// The bound that a run went past. A cut by `bytes` can fall within a step.
enum class Cut : std::uint8_t { none, steps, bytes };

struct Recording {
  std::vector<Step> steps;
  PackedEvents after;
  std::vector<Work> work;
  std::vector<Stack> stacks;
  std::vector<Source> sources;
  std::vector<Error> errors;
  std::vector<Left> left;
  // What a browser last painted, in a form that is up to the probes.
  std::string page;
  // As `Bounds` reckons it.
  std::size_t bytes = 0;
  Cut cut = Cut::none;
};

}  // namespace phaseloop::trace
