#include "core/trace/packing.hpp"

#include <cstdint>
#include <utility>

#include "core/loop/wire.hpp"

namespace phaseloop::trace {

// Each of these serves both to write and to read: see wire.hpp.
void wire_fields(auto& wire, std::optional<Place>& place) {
  bool is_known = place.has_value();
  wire(is_known);
  if (is_known && !place) place.emplace();
  if (place) wire(place->file, place->line);
}

void wire_fields(auto& wire, PhaseEntered& entered) { wire(entered.phase, entered.iteration, entered.time); }
void wire_fields(auto& wire, Queued& queued) {
  wire(queued.work, queued.queue, queued.due, queued.unref, queued.stack, queued.time);
}
void wire_fields(auto& wire, Dropped& dropped) { wire(dropped.work, dropped.stack); }
void wire_fields(auto& wire, Printed& printed) { wire(printed.to_stderr, printed.text, printed.stack, printed.time); }
void wire_fields(auto& wire, Waited& wait) { wire(wait.timeout, wait.waited, wait.rule, wait.alive, wait.time); }
void wire_fields(auto& wire, Painted& paint) { wire(paint.changes, paint.time); }
void wire_fields(auto& wire, Noted& note) { wire(note.text, note.rule); }

void wire_fields(auto& wire, Event& event) {
  auto type = static_cast<std::uint8_t>(event.index());
  wire(type);
  if (type != event.index()) {
    [&]<std::size_t... types>(std::index_sequence<types...>) {
      ((types == type ? void(event.emplace<types>()) : void()), ...);
    }(std::make_index_sequence<std::variant_size_v<Event>>());
  }
  std::visit([&wire](auto& each) { wire_fields(wire, each); }, event);
}

void wire_fields(auto& wire, PackedEvents& events) { wire(events.bytes); }

void wire_fields(auto& wire, Step& step) {
  wire(step.iteration, step.phase, step.kind, step.name, step.queued_at, step.rule, step.out, step.err, step.time,
       step.work, step.starts_at, step.inside, step.before, step.during);
}

void wire_fields(auto& wire, Work& work) {
  wire(work.kind, work.name, work.queued_at, work.queued_by, work.queue, work.due, work.lengthened);
}

namespace {

std::string tightly_packed(const auto& value) {
  std::string bytes = to_wire(value);
  bytes.shrink_to_fit();
  return bytes;
}

}  // namespace

PackedEvents pack(const std::vector<Event>& events) { return {events.empty() ? "" : tightly_packed(events)}; }

std::vector<Event> unpack(const PackedEvents& events) {
  return events.bytes.empty() ? std::vector<Event>() : from_wire<std::vector<Event>>(events.bytes);
}

PackedRecording::PackedRecording(Recording recording) : work_(tightly_packed(std::exchange(recording.work, {}))) {
  steps_.reserve(recording.steps.size());
  for (Step& step : std::exchange(recording.steps, {})) steps_.push_back(tightly_packed(Step(std::move(step))));
  rest_ = std::move(recording);
}

Step PackedRecording::step(std::size_t index) const { return from_wire<Step>(steps_[index]); }

Recording PackedRecording::unpack() && {
  rest_.steps.reserve(steps_.size());
  for (std::string& bytes : steps_) rest_.steps.push_back(from_wire<Step>(std::string(std::move(bytes))));
  rest_.work = from_wire<std::vector<Work>>(work_);
  return std::move(rest_);
}

}  // namespace phaseloop::trace
